/** Runs read plans on a store. */
@NullMarked
package cqm.exec.read;

import org.jspecify.annotations.NullMarked;
