package cqm.reuse;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * Follows a list that changes little, and keeps a member for each of its items. Ranks rise along the list, and an
 * item's never changes: one that must move leaves and enters again.
 */
public final class Lineup<T, M> {
    /** Between items that enter at the end, so that others can later enter between them. */
    private static final long GAP = 1L << 24;

    private static final int NEW = -1;

    public interface Entrance<T, M> {
        M enter(T item, long rank);
    }

    private final IdentityHashMap<Object, Long> rankOf = new IdentityHashMap<>();
    private Object[] items = {};
    private long[] ranks = {};
    private List<M> members = List.of();
    private long departures;

    /** In the order of their items. */
    public List<M> members() {
        return members;
    }

    /** How many have left so far. */
    public long departures() {
        return departures;
    }

    public boolean contains(T item) {
        return rankOf.containsKey(item);
    }

    /** Of an item that it contains. */
    public long rankOf(T item) {
        return requireNonNull(rankOf.get(item));
    }

    /**
     * Takes the list as it is now; its items are told apart by identity. All that leave do so before any enters.
     *
     * @return whether any did either
     */
    public boolean update(List<T> now, Consumer<M> exit, Entrance<T, M> entrance) {
        Object[] present = now.toArray();
        int[] origins = origins(present);
        long[] presentRanks = rank(origins);
        int next = 0;
        for (int origin : origins) {
            if (origin != NEW) {
                leave(next, origin, exit);
                next = origin + 1;
            }
        }
        leave(next, items.length, exit);
        boolean changed = present.length != items.length;
        List<M> joined = new ArrayList<>(present.length);
        for (int i = 0; i < present.length; i++) {
            if (origins[i] == NEW) {
                changed = true;
                rankOf.put(present[i], presentRanks[i]);
                joined.add(entrance.enter(now.get(i), presentRanks[i]));
            } else {
                joined.add(members.get(origins[i]));
            }
        }
        items = present;
        ranks = presentRanks;
        members = joined;
        return changed;
    }

    /** Where each item stood before, for as many as are still in that order. */
    private int[] origins(Object[] present) {
        int[] origins = new int[present.length];
        int next = 0;
        for (int i = 0; i < present.length; i++) {
            int origin = next < items.length && items[next] == present[i] ? next : placeOf(present[i]);
            origins[i] = origin < next ? NEW : origin;
            next = Math.max(next, origin + 1);
        }
        return origins;
    }

    private int placeOf(Object item) {
        Long rank = rankOf.get(item);
        return rank == null ? NEW : Arrays.binarySearch(ranks, rank);
    }

    /** Spreads new items between those that stay. Where there is no room, the next one becomes new too. */
    private long[] rank(int[] origins) {
        long[] given = new long[origins.length];
        int unranked = 0;
        long last = 0;
        for (int i = 0; i < origins.length; i++) {
            if (origins[i] == NEW) {
                continue;
            }
            long kept = ranks[origins[i]];
            if (kept - last <= i - unranked) {
                origins[i] = NEW;
                continue;
            }
            if (unranked < i) {
                spread(given, unranked, i, last, (kept - last) / (i - unranked + 1));
            }
            given[i] = kept;
            last = kept;
            unranked = i + 1;
        }
        spread(given, unranked, given.length, last, GAP);
        return given;
    }

    private static void spread(long[] ranks, int from, int to, long after, long step) {
        for (int i = from; i < to; i++) {
            ranks[i] = after + (i - from + 1) * step;
        }
    }

    private void leave(int from, int to, Consumer<M> exit) {
        for (int i = from; i < to; i++) {
            departures++;
            rankOf.remove(items[i]);
            exit.accept(members.get(i));
        }
    }
}
