package cqm.text;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Takes what may be a password out of a text that is about to be kept or shown. */
public final class Secrets {
    private static final Pattern CONNECT =
            Pattern.compile("(?im)(?:^|(?<=[;\\x0B]))(\\h*+/?(?:connect|login|cqlsh))\\h(.*)");
    private static final Pattern HOST = Pattern.compile("[\\w.:\\[\\]][\\w.:\\[\\]-]*");
    private static final Pattern OPTION = Pattern.compile("(?i)--(?!p|secret|token)[a-z-]+(=[^:@]*)?");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i)(?<!\\h)\\h++--pass(?:w\\w*|phrase)?\\b.*");
    private static final Pattern CQL_PASSWORD =
            Pattern.compile("(?is)(\\bpassword'?\\s*+[=:]?\\s*+)(?:(?:'[^']*+'?)++|\\$\\$.*?(?:\\$\\$|$))");

    private static final Pattern PASSWORD_ARGUMENT =
            Pattern.compile("(?i)(\\h(?:-p|--pass(?:w\\w*|phrase)?)[\\h=]++|^\\h*+login\\h++\\S++\\h++(?=')).*");

    private Secrets() {}

    /** One line with stars over its passwords, and everything else in its column. */
    static String starred(String line) {
        return CQL_PASSWORD
                .matcher(PASSWORD_ARGUMENT.matcher(line).replaceAll(Secrets::stars))
                .replaceAll(Secrets::stars);
    }

    private static String stars(MatchResult match) {
        return "$1" + "*".repeat(match.end() - match.end(1));
    }

    /** A text that can be kept: without the arguments of a login, and with stars for the passwords in its CQL. */
    public static String hidden(String text) {
        String rest = CONNECT.matcher(text).replaceAll(line -> isHarmless(text, line) ? "$0" : "$1");
        return CQL_PASSWORD
                .matcher(PASSWORD_OPTION.matcher(rest).replaceAll(""))
                .replaceAll("$1'***'");
    }

    /** Inside a bracket, such a line declares an attribute. */
    private static boolean isHarmless(String text, MatchResult line) {
        return (text.lastIndexOf('(', line.start()) > text.lastIndexOf(')', line.start())
                        && line.group(2).matches("[\\w\\h<>,)]*"))
                || (line.group(1).strip().matches("(?i)/?connect") && isPlain(line.group(2)));
    }

    /** Whether these arguments are no more than one host, and options that are not for a password. */
    private static boolean isPlain(String arguments) {
        int hosts = 0;
        String previous = "";
        for (String word : arguments.strip().split("\\h+")) {
            if (word.startsWith("-")) {
                if (!OPTION.matcher(word).matches()) {
                    return false;
                }
            } else if (previous.equalsIgnoreCase("--user") && word.contains(":")) {
                return false;
            } else if (!previous.startsWith("--") || previous.contains("=") || word.contains("@")) {
                if (++hosts > 1 || !HOST.matcher(word).matches()) {
                    return false;
                }
            }
            previous = word;
        }
        return true;
    }
}
