/** What lets a stage redo only the part that an edit reaches. It knows nothing of tables. */
@NullMarked
package cqm.reuse;

import org.jspecify.annotations.NullMarked;
