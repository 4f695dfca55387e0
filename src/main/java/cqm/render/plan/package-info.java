/** Read and write plans as numbered steps, for the terminal and the documents alike. */
@NullMarked
package cqm.render.plan;

import org.jspecify.annotations.NullMarked;
