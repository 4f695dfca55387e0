package cqm.command.cluster;

import cqm.command.Arguments;
import cqm.syntax.parse.Quantities;

/** Numbers among a command's arguments, as the language writes them. */
final class Amounts {
    private Amounts() {}

    static long count(Arguments arguments, String word) {
        double count = Quantities.parseNumber(word);
        if (count < 1 || count != Math.rint(count)) {
            throw arguments.misuse("`" + word + "` is not a whole number from 1");
        }
        return (long) count;
    }

    /** {@code 0.5} or {@code 50%}. */
    static double share(Arguments arguments, String word) {
        double share = word.endsWith("%")
                ? Quantities.parseNumber(word.substring(0, word.length() - 1)) / 100
                : Quantities.parseNumber(word);
        if (share <= 0) {
            throw arguments.misuse("a scale lies above 0");
        }
        return share;
    }
}
