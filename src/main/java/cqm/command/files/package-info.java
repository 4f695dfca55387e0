/** Scripts on disk and among the examples: finding, reading and writing them. */
@NullMarked
package cqm.command.files;

import org.jspecify.annotations.NullMarked;
