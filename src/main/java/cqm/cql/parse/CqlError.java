package cqm.cql.parse;

import cqm.cql.Identifiers;
import cqm.cql.Table;
import cqm.text.Diagnostic;
import cqm.text.Span;
import cqm.text.Suggestions;
import java.util.Collection;
import java.util.List;

/** Abandons one statement of CQL, saying where and why. */
public final class CqlError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    /** The code for a select that Cassandra would refuse, as opposed to a name that is not there. */
    public static final String REFUSED = "unservable";

    private final transient Diagnostic diagnostic;

    public CqlError(String code, String message, Span span) {
        this(Diagnostic.error(code, message, span));
    }

    public CqlError(Diagnostic diagnostic) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
    }

    /** A schema statement that Cassandra would refuse. */
    public static CqlError invalid(String message, Span span) {
        return new CqlError("invalid-cql", message, span);
    }

    /** A select that Cassandra would refuse. */
    public static CqlError refused(String message, Span span) {
        return new CqlError(REFUSED, message, span);
    }

    public static CqlError unknown(String what, String message, Span span, Collection<String> known) {
        return new CqlError(Diagnostic.error("unknown-" + what, message, span)
                .withHint(Suggestions.didYouMean(span.text(), known)));
    }

    public static CqlError unknownColumn(Table table, String name, Span span) {
        List<String> known = table.columns().stream()
                .map(column -> Identifiers.quote(column.name()))
                .toList();
        return unknown("column", table.name() + " has no column `" + name + "`", span, known);
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
