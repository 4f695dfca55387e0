package cqm.render;

import cqm.render.terminal.Text;

/** Keeps text from being read as markup. */
public final class Markup {
    private Markup() {}

    /** Safe between tags and in a quoted attribute. Control characters show as they do in the terminal. */
    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        Text.of(text).toString().codePoints().forEach(c -> {
            switch (c) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                default -> escaped.appendCodePoint(isXml(c) ? c : 0xFFFD);
            }
        });
        return escaped.toString();
    }

    /** Whether an underscore stands within a word, where Markdown does not take it for emphasis. */
    public static boolean isInnerUnderscore(String text, int at) {
        return text.charAt(at) == '_'
                && at > 0
                && at + 1 < text.length()
                && Character.isLetterOrDigit(text.charAt(at - 1))
                && Character.isLetterOrDigit(text.charAt(at + 1));
    }

    private static boolean isXml(int c) {
        return c != 0xFFFE && c != 0xFFFF && Character.getType(c) != Character.SURROGATE;
    }
}
