package cqm.cql.catalog;

import cqm.cql.parse.CqlError;
import cqm.cql.parse.CqlLexer;
import cqm.cql.parse.CqlScript;
import cqm.cql.parse.CqlToken;
import cqm.text.Diagnostic;
import cqm.text.Source;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a session keeps of a {@code .cql} file: only statements that a saved model can hold again.
 *
 * @param statements those that build the schema, and the selects on it
 * @param diagnostics in written order: an error for each statement that is no CQL, and one note on all that were skipped
 */
public record CqlFile(List<Span> statements, List<Diagnostic> diagnostics) {
    private static final List<String> OBJECTS =
            List.of("table", "columnfamily", "type", "keyspace", "schema", "index", "custom", "materialized");

    public static CqlFile read(Source source) {
        List<Span> kept = new ArrayList<>();
        Remarks remarks = new Remarks();
        for (Span statement : CqlScript.split(source)) {
            try {
                if (concernsModeling(statement)) {
                    requireClosed(statement);
                    kept.add(statement);
                } else {
                    remarks.skip(statement);
                }
            } catch (CqlError e) {
                remarks.add(e.diagnostic());
            }
        }
        return new CqlFile(
                kept,
                remarks.all().stream()
                        .sorted(Comparator.comparingInt(said -> said.span().start()))
                        .toList());
    }

    /** Whether a statement is a {@code SELECT}. */
    public static boolean isSelect(Span statement) {
        return lexer(statement).next().is("select");
    }

    private static boolean concernsModeling(Span statement) {
        CqlLexer lexer = lexer(statement);
        CqlToken token = lexer.next();
        if (token.is("select")) {
            while (!token.is("from") && token.kind() != CqlToken.Kind.END) {
                token = lexer.next();
            }
            String keyspace = lexer.next().text();
            return !((keyspace.equals("system") || keyspace.startsWith("system_"))
                    && lexer.next().is("."));
        }
        return token.is("use")
                || ((token.is("create") || token.is("alter") || token.is("drop"))
                        && OBJECTS.contains(lexer.next().text()));
    }

    /** An open quote or comment would swallow whatever is saved after it. */
    private static void requireClosed(Span statement) {
        CqlLexer lexer = lexer(statement);
        for (CqlToken token = lexer.next(); token.kind() != CqlToken.Kind.END; token = lexer.next()) {
            if (token.kind() == CqlToken.Kind.BAD) {
                throw new CqlError("syntax", token.text(), new Span(statement.source(), token.start(), token.end()));
            }
        }
    }

    private static CqlLexer lexer(Span statement) {
        return new CqlLexer(statement.source().text(), statement.start(), statement.end());
    }
}
