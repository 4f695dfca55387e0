/** Tables, declarations and their changes as terminal text. */
@NullMarked
package cqm.render.design;

import org.jspecify.annotations.NullMarked;
