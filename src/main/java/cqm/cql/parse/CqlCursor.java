package cqm.cql.parse;

import cqm.cql.Identifiers;
import cqm.cql.parse.CqlToken.Kind;
import cqm.text.Excerpts;
import cqm.text.Limits;
import cqm.text.Source;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** A place in the tokens of one statement. What does not fit throws a {@link CqlError}. */
public final class CqlCursor {
    /** Words that were names until some release after 2.0 reserved them. */
    private static final Set<String> RESERVED_LATER =
            Set.of("describe", "entries", "execute", "full", "is", "materialized", "view");

    /** Whose reserved words apply. */
    public enum Release {
        ANY,
        CURRENT
    }

    private final Release release;
    private final Source source;
    private final List<CqlToken> tokens = new ArrayList<>();
    private int at;
    private int depth;

    public static CqlCursor over(String text) {
        return new CqlCursor(Span.of(text), Release.ANY);
    }

    public CqlCursor(Span span, Release release) {
        if (span.end() - span.start() > Limits.CQL_STATEMENT_LENGTH) {
            throw CqlError.pastLimit("a statement holds at most " + Limits.CQL_STATEMENT_LENGTH + " characters", span);
        }
        this.release = release;
        source = span.source();
        CqlLexer lexer = new CqlLexer(span);
        int end = span.start();
        for (CqlToken token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            tokens.add(token);
            end = token.end();
        }
        tokens.add(new CqlToken(Kind.END, "", end, end));
    }

    public CqlToken peek() {
        return peek(0);
    }

    public CqlToken peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    public CqlToken next() {
        CqlToken token = peek();
        at = Math.min(at + 1, tokens.size() - 1);
        return token;
    }

    /** Whether these keywords or symbols come next. */
    public boolean at(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        return true;
    }

    public boolean accept(String... words) {
        boolean found = at(words);
        at += found ? words.length : 0;
        return found;
    }

    public void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw expected("`" + word.toUpperCase(Locale.ROOT) + "`");
            }
        }
    }

    public boolean atEnd() {
        return peek().kind() == Kind.END || at(";");
    }

    public void expectEnd() {
        accept(";");
        if (peek().kind() != Kind.END) {
            throw expected("the end of the statement");
        }
    }

    public boolean atName() {
        return peek().isName();
    }

    public Identifier name(String what) {
        CqlToken token = peek();
        String name = token.text();
        if (isReserved(token)) {
            throw new CqlError(expected(what).diagnostic().withHint("reserved; as a name, write \"" + name + "\""));
        }
        if (!token.isName() || name.isEmpty()) {
            throw expected(what);
        }
        if (name.length() > Limits.CQL_NAME_LENGTH) {
            throw CqlError.pastLimit("a name holds at most " + Limits.CQL_NAME_LENGTH + " characters", span(token));
        }
        if (token.kind() == Kind.WORD && (name.charAt(0) == '_' || !isAscii(span(token)))) {
            throw error("a name that starts with `_` or is not ASCII needs double quotes");
        }
        return new Identifier(name, span(next()));
    }

    private boolean isReserved(CqlToken token) {
        return switch (token.kind()) {
            case WORD ->
                Identifiers.isReserved(token.text()) && (release == Release.CURRENT || !token.isAny(RESERVED_LATER));
            case BOOLEAN, NULL -> true;
            default -> false;
        };
    }

    private static boolean isAscii(Span word) {
        for (int i = word.start(); i < word.end(); i++) {
            if (word.source().text().charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    public CqlTerm term() {
        return new TermParser(this).term();
    }

    /** One item or more, with a separator between them. */
    public <T> List<T> separated(String separator, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(separator));
        return items;
    }

    /** Items between brackets, with commas between them; there may be none. */
    public <T> List<T> bracketed(String open, String close, Supplier<T> item) {
        expect(open);
        List<T> items = at(close) ? List.of() : nested(() -> separated(",", item));
        if (!accept(close)) {
            throw expected("`,` or `" + close + "`");
        }
        return items;
    }

    /** Definitions in round brackets: at least one, and a comma may follow the last. */
    public void definitions(Runnable definition) {
        expect("(");
        do {
            definition.run();
            while (at(",", ",")) {
                next();
            }
        } while (accept(",") && !at(")"));
        if (!accept(")")) {
            throw expected("`,` or `)`");
        }
    }

    /** A text's tokens on one line, without comments. */
    public static String oneLine(Span text) {
        return new CqlCursor(text, Release.ANY).rest(Map.of());
    }

    /** The remaining tokens on one line, with new names for some old ones. */
    public String rest(Map<String, String> renamed) {
        StringBuilder text = new StringBuilder();
        for (int end = peek().start(); peek().kind() != Kind.END; end = next().end()) {
            String name = atName() ? renamed.get(peek().text()) : null;
            text.append(peek().start() > end ? " " : "")
                    .append(name == null ? span(peek()).text() : Identifiers.quote(name));
        }
        return text.toString();
    }

    public Span whole() {
        return new Span(
                source, tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
    }

    public <T> T nested(Supplier<T> inner) {
        if (++depth > Limits.NESTING) {
            throw CqlError.pastLimit("brackets and types nest at most " + Limits.NESTING + " deep", span(peek()));
        }
        T result = inner.get();
        depth--;
        return result;
    }

    public Span span(CqlToken token) {
        return new Span(source, token.start(), token.end());
    }

    /** From a token through the last one taken. */
    public Span from(CqlToken first) {
        return new Span(
                source,
                first.start(),
                Math.max(first.start(), tokens.get(Math.max(0, at - 1)).end()));
    }

    public CqlError expected(String what) {
        CqlToken found = peek();
        if (found.kind() == Kind.BAD) {
            return error(found.text());
        }
        if (at("$", "{") || at("{", "{")) {
            return error("this looks like a template's placeholder; fill it in first");
        }
        return error("expected " + what + ", found "
                + (found.kind() == Kind.END
                        ? "the end"
                        : Excerpts.quoted(span(found).text())));
    }

    /** A mistake at the next token. */
    public CqlError error(String message) {
        return new CqlError("syntax", message, span(peek()));
    }

    /** Something at the next token that Cassandra would refuse in a select. */
    public CqlError refusal(String message) {
        return CqlError.refused(message, span(peek()));
    }
}
