package cqm.text;

/** A user's text inside a message. */
public final class Excerpts {
    private static final int LONGEST = 40;

    private Excerpts() {}

    /** Its first line in backticks, cut short if it is long. */
    public static String quoted(String text) {
        String line = text.lines().findFirst().orElse("");
        boolean tooLong = line.codePointCount(0, line.length()) > LONGEST;
        return "`" + (tooLong ? line.substring(0, line.offsetByCodePoints(0, LONGEST)) + "..." : line) + "`";
    }
}
