package cqm.cql.parse;

import cqm.cql.parse.CqlToken.Kind;
import cqm.text.Source;
import cqm.text.Span;
import java.util.stream.Stream;

/** Finds where statements of CQL start and end, even broken ones. */
public final class CqlScript {
    private CqlScript() {}

    /** The statements of a {@code .cql} file, without the comments between them. Each is found when it is asked for. */
    public static Iterable<Span> split(Source source) {
        return () -> Stream.iterate(
                        statementFrom(source, 0),
                        statement -> statement.start() < statement.end(),
                        statement -> statementFrom(source, statement.end()))
                .iterator();
    }

    /** @throws CqlError at the first token that cannot be read, such as a quote or comment that is never closed */
    public static void requireReadable(Span statement, boolean commentsOnly) {
        CqlLexer lexer = new CqlLexer(statement);
        for (CqlToken token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            if (token.kind() == Kind.BAD
                    && (!commentsOnly || statement.source().text().startsWith("/*", token.start()))) {
                throw new CqlError("syntax", token.text(), new Span(statement.source(), token.start(), token.end()));
            }
        }
    }

    /** It ends past its semicolon, or before the next statement. At the end of the text it is empty. */
    private static Span statementFrom(Source source, int offset) {
        String text = source.text();
        CqlLexer lexer = new CqlLexer(text, offset, text.length());
        CqlToken first = lexer.next();
        while (first.is(";")) {
            first = lexer.next();
        }
        boolean oneLine = first.isAny(CqlHeads.SHELL_COMMANDS);
        boolean inBatch = first.is("begin");
        CqlToken last = first;
        while (inBatch || !last.is(";")) {
            CqlToken token = lexer.next();
            if (token.kind() == Kind.END
                    || (breaksLine(text, last.end(), token.start()) && (oneLine || startsStatement(text, token)))) {
                break;
            }
            inBatch &= !token.is("apply");
            last = token;
        }
        return new Span(source, first.start(), last.end());
    }

    private static boolean breaksLine(String text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (text.charAt(i) == '\n' || text.charAt(i) == '\r') {
                return true;
            }
        }
        return false;
    }

    /** So that a missing semicolon or bracket never swallows the next statement. {@code DROP type;} is a column's. */
    private static boolean startsStatement(String text, CqlToken token) {
        if (!token.isAny(CqlHeads.DEFINING)) {
            return false;
        }
        CqlLexer ahead = new CqlLexer(text, token.end(), text.length());
        CqlToken object = ahead.next();
        CqlToken name = ahead.next();
        return (object.isAny(CqlHeads.SCHEMA_OBJECTS) || object.isAny(CqlHeads.OTHER_OBJECTS) || object.is("or"))
                && name.isName()
                && !name.is("using")
                && !name.is("type")
                && !name.is("masked");
    }
}
