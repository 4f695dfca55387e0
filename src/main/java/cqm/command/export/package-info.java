/** The design as documents and diagrams. */
@NullMarked
package cqm.command.export;

import org.jspecify.annotations.NullMarked;
