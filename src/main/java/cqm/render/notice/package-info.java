/** Errors and findings as terminal text. */
@NullMarked
package cqm.render.notice;

import org.jspecify.annotations.NullMarked;
