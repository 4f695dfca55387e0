package cqm.cql.parse;

import cqm.cql.parse.CqlToken.Kind;
import cqm.text.Span;
import java.util.HexFormat;
import java.util.Locale;

/** Cuts CQL into tokens. It never fails: what it cannot read becomes a bad token. */
final class CqlLexer {
    private static final String UUID_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    private final String text;
    private final int limit;
    private int at;

    CqlLexer(Span span) {
        this(span.source().text(), span.start(), span.end());
    }

    CqlLexer(String text, int start, int limit) {
        this.text = text;
        this.at = start;
        this.limit = limit;
    }

    CqlToken next() {
        skipBlanks();
        int start = at;
        if (at == limit) {
            return token(Kind.END, "", start);
        }
        char c = peek(0);
        if (c == '\'' || c == '"') {
            return quoted(c);
        }
        if (c == '$' && peek(1) == '$') {
            return skipPast("$$")
                    ? token(Kind.STRING, text.substring(start + 2, at - 2), start)
                    : unclosed(start, "this `$$` string");
        }
        if (c == '/' && peek(1) == '*') {
            at = limit;
            return token(Kind.BAD, "this comment is never closed", start);
        }
        if (atUuid()) {
            at += UUID_SHAPE.length();
            return token(Kind.UUID, text.substring(start, at), start);
        }
        if (isDigit(c) || (c == '-' && isDigit(peek(1)))) {
            return number();
        }
        return isWordPart(c) ? word() : symbol(c);
    }

    private void skipBlanks() {
        while (at < limit) {
            char c = peek(0);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
                at++;
            } else if (c == '#' || ((c == '-' || c == '/') && peek(1) == c)) {
                skipLine();
            } else if (c == '*' && peek(1) == '/' && at > 0 && text.charAt(at - 1) == '\n') {
                at += 2;
            } else if (c != '/' || peek(1) != '*' || !skipComment()) {
                return;
            }
        }
    }

    /** {@code DESCRIBE} puts a compact table inside a comment. That one is entered, and its end passes as a blank. */
    private boolean skipComment() {
        int start = at;
        if (!skipPast("*/")) {
            return false;
        }
        String comment = text.substring(start, at);
        int table = comment.indexOf("\nCREATE TABLE ");
        if (table >= 0 && comment.contains("(was created via legacy API)") && comment.indexOf("\n/*") < 0) {
            at = start + table;
        }
        return true;
    }

    private void skipLine() {
        while (at < limit && peek(0) != '\n' && peek(0) != '\r') {
            at++;
        }
    }

    /** Moves past what a two-character mark opens, if that is closed. */
    private boolean skipPast(String close) {
        int found = text.indexOf(close, at + 2);
        boolean closed = found >= 0 && found + 2 <= limit;
        at = closed ? found + 2 : at;
        return closed;
    }

    /** The bad token ends with its line, so that later statements are still read. */
    private CqlToken unclosed(int start, String what) {
        at = start;
        skipLine();
        return token(Kind.BAD, what + " is never closed", start);
    }

    private CqlToken quoted(char quote) {
        int start = at++;
        StringBuilder content = new StringBuilder();
        for (; at < limit; at++) {
            if (peek(0) == quote) {
                at++;
                if (peek(0) != quote) {
                    // What ran over a line's end and stops inside a word was closed by the next opening quote.
                    if (isWordPart(peek(0)) && (content.indexOf("\n") >= 0 || content.indexOf("\r") >= 0)) {
                        break;
                    }
                    return token(quote == '"' ? Kind.QUOTED : Kind.STRING, content.toString(), start);
                }
            }
            content.append(peek(0));
        }
        return unclosed(start, quote == '"' ? "this quoted name" : "this string");
    }

    private boolean atUuid() {
        for (int i = 0; i < UUID_SHAPE.length(); i++) {
            if (UUID_SHAPE.charAt(i) == '-' ? peek(i) != '-' : !HexFormat.isHexDigit(peek(i))) {
                return false;
            }
        }
        return true;
    }

    private CqlToken number() {
        int start = at++;
        Kind kind = Kind.INTEGER;
        skipDigits();
        if (peek(0) == '.' && peek(1) != '.') {
            at++;
            skipDigits();
            kind = Kind.FLOAT;
        }
        boolean signed = peek(1) == '-' || peek(1) == '+';
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(signed ? 2 : 1))) {
            at += 2;
            skipDigits();
            kind = Kind.FLOAT;
        }
        if (kind == Kind.INTEGER && isWordPart(peek(0))) {
            kind = text.regionMatches(true, start, "0x", 0, 2) ? Kind.HEX : Kind.DURATION;
            skipWord();
        }
        return token(kind, text.substring(start, at), start);
    }

    private CqlToken word() {
        int start = at;
        skipWord();
        String word = text.substring(start, at).toLowerCase(Locale.ROOT);
        Kind kind = switch (word) {
            case "true", "false" -> Kind.BOOLEAN;
            case "null" -> Kind.NULL;
            default -> Kind.WORD;
        };
        return token(kind, word, start);
    }

    private CqlToken symbol(char c) {
        int start = at;
        at += Character.charCount(text.codePointAt(at));
        if (("<>!".indexOf(c) >= 0 && peek(0) == '=') || (c == '.' && peek(0) == '.')) {
            at++;
        } else if ("‘’“”".indexOf(c) >= 0) {
            return token(Kind.BAD, "CQL needs straight quotes, and this one is curly", start);
        } else if (c == '\033') {
            return token(Kind.BAD, "this starts a terminal's colour code; save the file without colours", start);
        } else if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
            return token(
                    Kind.BAD,
                    "there is an invisible character here (U+"
                            + HexFormat.of().withUpperCase().toHexDigits(c) + "); delete it",
                    start);
        }
        return token(Kind.SYMBOL, text.substring(start, at), start);
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            at++;
        }
    }

    private void skipWord() {
        while (isWordPart(peek(0))) {
            at++;
        }
    }

    private char peek(int ahead) {
        return at + ahead < limit ? text.charAt(at + ahead) : '\0';
    }

    private CqlToken token(Kind kind, String content, int start) {
        return new CqlToken(kind, content, start, at);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
