package cqm.model.resolve.fault;

import cqm.syntax.Declaration;
import cqm.text.Diagnostic;
import cqm.text.Span;
import org.jspecify.annotations.Nullable;

/** Gives up one part of a declaration. {@link Faults} catches it. */
public final class Unresolved extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Diagnostic diagnostic;
    private final @Nullable String awaited;

    private Unresolved(Diagnostic diagnostic, @Nullable String awaited) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
        this.awaited = awaited;
    }

    public static Unresolved error(String code, String message, Span span) {
        return new Unresolved(Diagnostic.error(code, message, span), null);
    }

    public Unresolved hint(@Nullable String hint) {
        return new Unresolved(diagnostic.withHint(hint), awaited);
    }

    public Unresolved awaiting(String what) {
        return new Unresolved(diagnostic, what);
    }

    public Fault of(Declaration declaration) {
        return new Fault(declaration, diagnostic, awaited);
    }
}
