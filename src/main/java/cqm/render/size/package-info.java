/** Size estimates with their working, for the terminal and the documents alike. */
@NullMarked
package cqm.render.size;

import org.jspecify.annotations.NullMarked;
