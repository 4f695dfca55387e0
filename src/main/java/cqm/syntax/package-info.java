/** Statements as they are written: each part keeps its span, and no name is resolved. */
@NullMarked
package cqm.syntax;

import org.jspecify.annotations.NullMarked;
