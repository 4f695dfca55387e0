/** {@code help}, and its pages on the language, the method and the keys. */
@NullMarked
package cqm.command.help;

import org.jspecify.annotations.NullMarked;
