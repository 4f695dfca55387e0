/** Text to statements. Parsing never fails: it gives statements that keep their spans, and diagnostics. */
@NullMarked
package cqm.syntax.parse;

import org.jspecify.annotations.NullMarked;
