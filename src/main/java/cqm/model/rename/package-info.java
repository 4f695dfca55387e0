/** Renames a declaration, an attribute or a role in the text of every declaration that mentions it. */
@NullMarked
package cqm.model.rename;

import org.jspecify.annotations.NullMarked;
