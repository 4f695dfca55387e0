package cqm.syntax.parse;

import cqm.text.Source;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Cuts text into tokens. It reads typographic quotes, odd spaces and full-width punctuation as the plain ones. */
public final class Lexer {
    private static final String SYMBOLS = "()[]{}<>=,.:;*?/%+-!";
    private static final String UUID_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

    private final Source source;
    private final String text;
    private int at;
    private boolean startsLine;

    Lexer(Source source, int offset) {
        this.source = source;
        this.text = source.text();
        this.at = offset;
        this.startsLine = offset == 0;
    }

    /** The tokens that start within a span, comments included. */
    public static List<Token> tokens(Span span) {
        Lexer lexer = new Lexer(span.source(), span.start());
        List<Token> tokens = new ArrayList<>();
        for (Token token = lexer.next(); token.span().start() < span.end(); token = lexer.next()) {
            tokens.add(token);
        }
        return tokens;
    }

    /** A name as it must be typed: in double quotes unless it is one word. */
    public static String spell(String name) {
        boolean word = !name.isEmpty()
                && startsWord(name.codePointAt(0))
                && name.codePoints().allMatch(Lexer::inWord);
        return word ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    Token next() {
        for (; at < text.length() && isSpace(text.charAt(at)); at++) {
            startsLine |= isLineEnd(text.charAt(at));
        }
        if (at == text.length()) {
            return token(Token.Kind.END, "", at);
        }
        char first = plain(text.charAt(at));
        if (startsWord(text.codePointAt(at)) && !isUuid()) {
            return verbatim(Token.Kind.WORD, wordEnd(at));
        }
        if (first == '#' || text.startsWith("--", at) || text.startsWith("//", at)) {
            return comment(lineEnd());
        }
        if (text.startsWith("/*", at)) {
            int close = text.indexOf("*/", at + 2);
            return close < 0
                    ? token(Token.Kind.BAD, "this comment is never closed with `*/`", text.length())
                    : comment(close + 2);
        }
        if (first == '\'' || first == '"') {
            return quoted(first);
        }
        if (isUuid()) {
            return verbatim(Token.Kind.NUMBER, at + UUID_SHAPE.length());
        }
        if (isDigit(at)) {
            return verbatim(Token.Kind.NUMBER, numberEnd());
        }
        return symbol(first);
    }

    private Token comment(int end) {
        Token comment = new Token(Token.Kind.COMMENT, "", new Span(source, at, end), startsLine);
        for (; at < end; at++) {
            startsLine |= isLineEnd(text.charAt(at));
        }
        return comment;
    }

    /** A plain quote is closed only by a plain one, so that typographic quotes can stand inside it. */
    private Token quoted(char quote) {
        boolean typographic = text.charAt(at) != quote;
        StringBuilder value = new StringBuilder();
        int i = at + 1;
        for (; i < text.length() && !isPlainLineEnd(text.charAt(i)); i++) {
            char c = text.charAt(i);
            if ((typographic ? plain(c) : c) == quote) {
                if (i + 1 == text.length() || text.charAt(i + 1) != c) {
                    return token(quote == '"' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING, value.toString(), i + 1);
                }
                i++;
            }
            value.append(c);
        }
        return token(Token.Kind.BAD, "this quote is not closed on its line", i);
    }

    private Token symbol(char first) {
        if (first == '≤' || first == '≥') {
            return token(Token.Kind.SYMBOL, first == '≤' ? "<=" : ">=", at + 1);
        }
        if (text.startsWith("<=", at)
                || text.startsWith(">=", at)
                || text.startsWith("!=", at)
                || text.startsWith("<>", at)) {
            return verbatim(Token.Kind.SYMBOL, at + 2);
        }
        if (SYMBOLS.indexOf(first) >= 0) {
            return token(Token.Kind.SYMBOL, String.valueOf(first), at + 1);
        }
        int stray = text.codePointAt(at);
        return token(Token.Kind.BAD, describe(stray), at + Character.charCount(stray));
    }

    private static String describe(int stray) {
        if (stray == 0 || stray == 0xFFFD) {
            return "this is not UTF-8 text: save the file as UTF-8";
        }
        if (stray == 0x1B) {
            return "this is a terminal's colour code: copy the text without colours";
        }
        if (stray == '`') {
            return "a backtick has no meaning here: put a name in double quotes, and leave out a code fence";
        }
        if (Character.getType(stray) == Character.FORMAT) {
            return String.format(Locale.ROOT, "an invisible character, U+%04X, stands here: delete it", stray);
        }
        if (Character.getType(stray) == Character.DASH_PUNCTUATION || stray == '−') {
            return "this is a typographic dash: type `-`, or `--` for a comment";
        }
        return stray > ' ' && stray < 0x7F
                ? "`" + (char) stray + "` has no meaning here"
                : String.format(Locale.ROOT, "the character U+%04X has no meaning here", stray);
    }

    private boolean isUuid() {
        if (at + UUID_SHAPE.length() > text.length() || text.charAt(at + 8) != '-') {
            return false;
        }
        for (int i = 0; i < UUID_SHAPE.length(); i++) {
            char c = text.charAt(at + i);
            if (UUID_SHAPE.charAt(i) == '-' ? c != '-' : Character.digit(c, 16) < 0) {
                return false;
            }
        }
        return true;
    }

    private int numberEnd() {
        int end = wordEnd(at);
        if (text.startsWith(".", end) && isDigit(end + 1)) {
            end = wordEnd(end + 1);
        }
        boolean signed = text.startsWith("-", end) || text.startsWith("+", end);
        return signed && Character.toLowerCase(text.charAt(end - 1)) == 'e' && isDigit(end + 1)
                ? wordEnd(end + 1)
                : end;
    }

    private int wordEnd(int start) {
        int end = start;
        while (end < text.length()) {
            int c = text.codePointAt(end);
            if (!inWord(c)) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private boolean isDigit(int offset) {
        return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
    }

    private Token verbatim(Token.Kind kind, int end) {
        return token(kind, text.substring(at, end), end);
    }

    private Token token(Token.Kind kind, String value, int end) {
        Token token = new Token(kind, value, new Span(source, at, end), startsLine);
        at = end;
        startsLine = false;
        return token;
    }

    private static boolean startsWord(int c) {
        return c == '_' || Character.isLetter(c);
    }

    /** Letters, digits, the marks that combine with them, and the joiners that Persian and Indic words hold. */
    public static boolean inWord(int c) {
        if (c < 0x80) {
            return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
        }
        int type = Character.getType(c);
        return Character.isLetterOrDigit(c)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || c == 0x200C
                || c == 0x200D;
    }

    /** Besides spaces: a byte-order mark, and the invisible marks of a word break and of the direction of writing. */
    static boolean isSpace(char c) {
        if (c < 0x80) {
            return Character.isWhitespace(c);
        }
        return Character.isSpaceChar(c) || isLineEnd(c) || c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F;
    }

    /** Slides and word processors have line breaks of their own. */
    static boolean isLineEnd(char c) {
        return isPlainLineEnd(c) || c == 0x0B || c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    private static boolean isPlainLineEnd(char c) {
        return c == '\n' || c == '\r';
    }

    private int lineEnd() {
        int end = at;
        while (end < text.length() && !isLineEnd(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The ASCII character that a typographic or full-width one stands for. */
    public static char plain(char c) {
        return switch (c) {
            case '‘', '’', '‚' -> '\'';
            case '“', '”', '„' -> '"';
            default -> c >= '！' && c <= '～' ? (char) (c - '！' + '!') : c;
        };
    }
}
