/** Runs write plans on a store: the steps change instances in hand, and the tables get the difference. */
@NullMarked
package cqm.exec.write;

import org.jspecify.annotations.NullMarked;
