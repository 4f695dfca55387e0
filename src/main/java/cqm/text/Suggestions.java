package cqm.text;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the name that a mistyped one was meant to be. */
public final class Suggestions {
    private Suggestions() {}

    /** "did you mean `status`?", or null when nothing is near. */
    public static @Nullable String didYouMean(String typed, Iterable<?> candidates) {
        return closest(typed, candidates)
                .map(name -> "did you mean `" + name + "`?")
                .orElse(null);
    }

    /** The candidate, as its {@code toString}, that is fewest slips away; of equals, the first. */
    public static Optional<String> closest(String typed, Iterable<?> candidates) {
        String wanted = Name.fold(typed);
        int allowed = Math.min(3, Math.max(1, (wanted.length() + 1) / 3));
        String best = null;
        int fewest = allowed + 2;
        for (Object candidate : candidates) {
            String name = candidate instanceof Name known ? known.folded() : Name.fold(candidate.toString());
            int slips = distance(wanted, 0, name, 0, allowed);
            if (slips > allowed || slips >= Math.max(name.length(), wanted.length())) {
                slips = startsAlike(wanted, name) ? allowed + 1 : fewest;
            }
            if (slips < fewest) {
                best = candidate.toString();
                fewest = slips;
            }
        }
        return Optional.ofNullable(best);
    }

    private static boolean startsAlike(String a, String b) {
        return Math.min(a.length(), b.length()) >= 3 && (a.startsWith(b) || b.startsWith(a));
    }

    /**
     * The insertions, deletions, replacements and swaps of neighbours between the rests of two names, or some number
     * above {@code most}. As that is at most three, the time is linear in their length.
     */
    private static int distance(String a, int fromA, String b, int fromB, int most) {
        int i = fromA;
        int j = fromB;
        while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
            i++;
            j++;
        }
        int surplus = Math.abs((a.length() - i) - (b.length() - j));
        if (i == a.length() || j == b.length() || surplus > most) {
            return surplus;
        }
        if (most == 0) {
            return 1;
        }
        int rest = Math.min(
                distance(a, i + 1, b, j + 1, most - 1),
                Math.min(distance(a, i + 1, b, j, most - 1), distance(a, i, b, j + 1, most - 1)));
        boolean swapped = a.regionMatches(i + 1, b, j, 1) && b.regionMatches(j + 1, a, i, 1);
        return 1 + (swapped ? Math.min(rest, distance(a, i + 2, b, j + 2, most - 1)) : rest);
    }
}
