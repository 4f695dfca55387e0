package cqm.syntax.parse;

import cqm.text.Diagnostic;
import cqm.text.Span;
import org.jspecify.annotations.Nullable;

/** Unwinds the parser to a place where it can go on. */
final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Diagnostic diagnostic;

    private final boolean wantsMore;

    /** @param wantsMore whether the statement stopped too soon, and is sound so far */
    SyntaxError(Diagnostic diagnostic, boolean wantsMore) {
        super(diagnostic.message(), null, false, false);
        this.wantsMore = wantsMore;
        this.diagnostic = diagnostic;
    }

    SyntaxError(String message, Span span, @Nullable String hint) {
        this(Diagnostic.error("syntax", message, span).withHint(hint), false);
    }

    static SyntaxError pastLimit(String message, Span span) {
        return new SyntaxError(Diagnostic.error("limit", message, span), false);
    }

    boolean wantsMore() {
        return wantsMore;
    }

    Diagnostic diagnostic() {
        return diagnostic;
    }
}
