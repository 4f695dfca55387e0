package cqm.cql.parse;

import cqm.text.Diagnostic;
import cqm.text.Source;
import cqm.text.Span;
import cqm.text.Suggestions;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Abandons one statement of CQL, saying where and why. */
public final class CqlError extends RuntimeException {
    /** The code for a select that Cassandra would refuse, as opposed to a name that is not there. */
    public static final String REFUSED = "unservable";

    private static final long serialVersionUID = 1L;

    private final transient Diagnostic diagnostic;

    /** The names that may have been meant. They are searched only when the hint is wanted. */
    private final transient Supplier<? extends Collection<String>> known;

    public CqlError(String code, String message, Span span) {
        this(Diagnostic.error(code, message, span));
    }

    public CqlError(Diagnostic diagnostic) {
        this(diagnostic, List::of);
    }

    private CqlError(Diagnostic diagnostic, Supplier<? extends Collection<String>> known) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
        this.known = known;
    }

    /** A schema statement that Cassandra would refuse. */
    public static CqlError invalid(String message, Span span) {
        return new CqlError("invalid-cql", message, span);
    }

    /** A select that Cassandra would refuse. */
    public static CqlError refused(String message, Span span) {
        return new CqlError(REFUSED, message, span);
    }

    /** Input past one of the stated {@link Limits}. */
    public static CqlError pastLimit(String message, Span span) {
        return new CqlError("limit", message, span);
    }

    public static CqlError unknown(
            String what, String message, Span span, Supplier<? extends Collection<String>> known) {
        return new CqlError(Diagnostic.error("unknown-" + what, message, span), known);
    }

    public Diagnostic diagnostic() {
        Collection<String> names = known.get();
        return names.isEmpty()
                ? diagnostic
                : diagnostic.withHint(Suggestions.didYouMean(diagnostic.span().text(), names));
    }

    /** Each "did you mean" searches the schema, so only the first errors of a source get one. */
    public static final class Reporter {
        private static final int MOST_SEARCHES = 50;

        private @Nullable Source source;
        private int reported;

        public Diagnostic diagnosticOf(CqlError error) {
            Source own = error.diagnostic.span().source();
            reported = own == source ? reported + 1 : 1;
            source = own;
            return reported <= MOST_SEARCHES ? error.diagnostic() : error.diagnostic;
        }
    }
}
