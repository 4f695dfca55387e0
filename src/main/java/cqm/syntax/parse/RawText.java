package cqm.syntax.parse;

import cqm.text.Source;
import cqm.text.Span;
import java.util.List;

/** Finds where the statements end that are not made of this language's tokens: commands and plain CQL. */
final class RawText {
    private static final List<String> CQL_WORDS =
            List.of("create", "select", "use", "insert", "update", "delete", "begin", "grant", "revoke", "truncate");
    private static final List<String> CQL_OBJECTS = List.of(
            "table",
            "columnfamily",
            "type",
            "keyspace",
            "schema",
            "index",
            "materialized",
            "function",
            "aggregate",
            "trigger",
            "role",
            "user");
    private static final List<String> UNFINISHED =
            List.of("select", "from", "where", "and", "by", ",", ".", "use", "distinct", "as");

    /**
     * How far a statement goes.
     *
     * @param end after its last character
     * @param closed whether something other than the end of the text ended it
     */
    record Extent(int end, boolean closed) {}

    private RawText() {}

    static boolean isCqlWord(Token token) {
        return token.isAny(CQL_WORDS);
    }

    /** {@code alter User add ...} and {@code drop User} are commands; {@code ALTER USER ann ...} is CQL. */
    static boolean startsCql(Cursor in) {
        if (!in.peek().is("alter") && !in.peek().is("drop")) {
            return isCqlWord(in.peek());
        }
        Token name = in.peek(2);
        boolean member = in.peek().is("alter") && (name.is("add") || name.is("drop"));
        return in.peek(1).isAny(CQL_OBJECTS)
                && (name.isName() || name.kind() == Token.Kind.STRING)
                && !name.startsLine()
                && !member;
    }

    /** CQL runs to its {@code ;}. Where that is forgotten, it stops before the next statement. */
    static Extent cql(Cursor in) {
        Token first = in.advance();
        boolean read = first.is("select") || first.is("use");
        boolean mayStop = first.is("use");
        int end = first.span().end();
        while (true) {
            Token token = in.peek();
            if (token.kind() == Token.Kind.END) {
                return new Extent(end, first.is("drop"));
            }
            boolean inBatch = first.is("begin") && !in.previous().is("batch");
            boolean command = read
                    && mayStop
                    && in.atOpeningLine()
                    && !token.is("allow")
                    && !in.previous().isAny(UNFINISHED);
            if (token.is(";") ? !inBatch : in.isBlocked() || command || (first.is("drop") && token.startsLine())) {
                return new Extent(end, true);
            }
            mayStop |= token.is("from");
            end = skipCqlToken(in);
        }
    }

    /** The rest of a named query's SELECT, which ends at {@code with} or as any declaration does. */
    static Span select(Cursor in, Span start) {
        boolean hasTable = false;
        while (!in.isBlocked() && !in.peek().is("with")) {
            boolean goesOn = !hasTable
                    || in.previous().isAny(UNFINISHED)
                    || in.peek().is("allow")
                    || in.peek().is("per");
            if (!goesOn && in.hasEnded()) {
                break;
            }
            hasTable |= in.peek().is("from");
            skipCqlToken(in);
        }
        if (!hasTable) {
            in.expect("from");
        }
        return in.since(start);
    }

    /** CQL's strings may span lines, and may stand between {@code $$}. */
    private static int skipCqlToken(Cursor in) {
        Span span = in.peek().span();
        String text = span.source().text();
        String quote = text.startsWith("$$", span.start()) ? "$$" : text.startsWith("'", span.start()) ? "'" : null;
        int close = quote == null || in.peek().kind() != Token.Kind.BAD
                ? -1
                : text.indexOf(quote, quote.equals("'") ? span.end() : span.start() + 2);
        if (quote == null || close < 0) {
            return in.advance().span().end();
        }
        in.jumpTo(close + quote.length());
        return close + quote.length();
    }

    /** The rest of a command's line, up to a {@code ;} or a comment that is outside quotes. */
    static Span arguments(Source source, int from) {
        String text = source.text();
        int start = from;
        while (start < text.length() && Lexer.isSpace(text.charAt(start)) && !Lexer.isLineEnd(text.charAt(start))) {
            start++;
        }
        int end = start;
        for (int at = start; at < text.length() && !Lexer.isLineEnd(text.charAt(at)) && text.charAt(at) != ';'; at++) {
            char before = text.charAt(at - 1);
            if (Lexer.isSpace(before) && startsComment(text, at)) {
                break;
            }
            char plain = Lexer.plain(text.charAt(at));
            if ((plain == '\'' || plain == '"') && !Lexer.inWord(before)) {
                at = new Lexer(source, at).next().span().end() - 1;
            }
            end = Lexer.isSpace(text.charAt(at)) ? end : at + 1;
        }
        return end == start ? new Span(source, from, from) : new Span(source, start, end);
    }

    /** {@code --write} is a flag, and {@code -- write} a comment. */
    private static boolean startsComment(String text, int at) {
        boolean dashes =
                text.startsWith("--", at) && (at + 2 == text.length() || !Character.isLetter(text.charAt(at + 2)));
        return dashes || text.startsWith("#", at) || text.startsWith("//", at) || text.startsWith("/*", at);
    }
}
