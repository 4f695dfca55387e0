package cqm.session;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * What became of a list of things.
 *
 * @param changed those that are no longer the same object, and may differ
 */
public record Difference<T>(List<T> added, List<Pair<T>> changed, List<T> removed) {
    public record Pair<T>(T before, T after) {}

    /** What an edit left alone is skipped by identity, and the rest is matched by key. */
    public static <T> Difference<T> between(List<T> before, List<T> after, Function<T, Object> key) {
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && before.get(head) == after.get(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && before.get(before.size() - 1 - tail) == after.get(after.size() - 1 - tail)) {
            tail++;
        }
        List<T> old = before.subList(head, before.size() - tail);
        Set<T> left = Collections.newSetFromMap(new IdentityHashMap<>(old.size()));
        left.addAll(old);
        List<T> arrived = new ArrayList<>(after.subList(head, after.size() - tail));
        arrived.removeIf(left::remove);
        Map<Object, T> unmatched = new LinkedHashMap<>();
        for (T item : old) {
            if (left.contains(item)) {
                unmatched.put(key.apply(item), item);
            }
        }
        List<T> added = new ArrayList<>();
        List<Pair<T>> changed = new ArrayList<>();
        for (T item : arrived) {
            T earlier = unmatched.remove(key.apply(item));
            if (earlier == null) {
                added.add(item);
            } else {
                changed.add(new Pair<>(earlier, item));
            }
        }
        return new Difference<>(added, changed, List.copyOf(unmatched.values()));
    }

    /** Without the changed ones that are alike after all. */
    public Difference<T> unless(BiPredicate<T, T> alike) {
        return new Difference<>(
                added,
                changed.stream()
                        .filter(pair -> !alike.test(pair.before(), pair.after()))
                        .toList(),
                removed);
    }

    public int size() {
        return added.size() + changed.size() + removed.size();
    }
}
