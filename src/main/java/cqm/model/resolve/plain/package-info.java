/** Resolves plain CQL, and the declarations about it. */
@NullMarked
package cqm.model.resolve.plain;

import org.jspecify.annotations.NullMarked;
