package cqm.cql.parse;

import cqm.cql.parse.CqlToken.Kind;
import cqm.text.Source;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds where statements of CQL start and end, even broken ones. */
public final class CqlScript {
    /** The commands of cqlsh itself, which end with their line. */
    public static final Set<String> SHELL_COMMANDS = Set.of(
            "capture",
            "consistency",
            "copy",
            "desc",
            "describe",
            "exit",
            "expand",
            "paging",
            "quit",
            "serial",
            "source",
            "tracing");

    private static final Set<String> OBJECTS = Set.of(
            "aggregate",
            "columnfamily",
            "function",
            "index",
            "keyspace",
            "materialized",
            "role",
            "table",
            "type",
            "user");

    private CqlScript() {}

    /** The statements of a {@code .cql} file, without the comments between them. */
    public static List<Span> split(Source source) {
        String text = source.text();
        List<Span> statements = new ArrayList<>();
        for (CqlToken first = lexerAt(text, 0).next(); first.kind() != Kind.END; ) {
            int end = Math.abs(extent(text, first.start()));
            if (!first.is(";")) {
                statements.add(new Span(source, first.start(), end));
            }
            first = lexerAt(text, end).next();
        }
        return statements;
    }

    /** The end of the statement that starts here: past its semicolon, or before the next one. It is -1 if still open. */
    public static int end(String text, int start) {
        int extent = extent(text, start);
        return extent > start ? extent : -1;
    }

    /** Negative where the text ends first. */
    private static int extent(String text, int start) {
        CqlLexer lexer = lexerAt(text, start);
        CqlToken last = lexer.next();
        boolean oneLine = last.kind() == Kind.WORD && SHELL_COMMANDS.contains(last.text());
        boolean inBatch = last.is("begin");
        while (inBatch || !last.is(";")) {
            CqlToken token = lexer.next();
            if (token.kind() == Kind.END) {
                return oneLine ? last.end() : -last.end();
            }
            if (startsLine(text, last.end(), token.start()) && (oneLine || startsStatement(text, token))) {
                break;
            }
            inBatch &= !token.is("apply");
            last = token;
        }
        return last.end();
    }

    private static boolean startsLine(String text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (text.charAt(i) == '\n' || text.charAt(i) == '\r') {
                return true;
            }
        }
        return false;
    }

    /** So that a missing semicolon or bracket never swallows the next statement. `DROP type;` is a column's. */
    private static boolean startsStatement(String text, CqlToken token) {
        if (!token.is("create") && !token.is("alter") && !token.is("drop")) {
            return false;
        }
        CqlLexer ahead = lexerAt(text, token.end());
        CqlToken object = ahead.next();
        CqlToken name = ahead.next();
        return (OBJECTS.contains(object.text()) || object.is("custom") || object.is("or"))
                && (name.kind() == Kind.WORD || name.kind() == Kind.QUOTED)
                && !name.is("using")
                && !name.is("type")
                && !name.is("masked");
    }

    private static CqlLexer lexerAt(String text, int start) {
        return new CqlLexer(text, start, text.length());
    }
}
