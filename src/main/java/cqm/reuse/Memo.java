package cqm.reuse;

import cqm.text.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One owner's results, under keys that are compared by identity where equality would be slow. A result that is asked
 * for in every run stays the same object; one that the last few runs did not use is forgotten.
 */
public final class Memo {
    private static final int RUNS_KEPT = 3;

    private final Map<Key, Entry> entries = new HashMap<>();
    private int run;

    /**
     * A refusal is remembered like any other result, unless it is circumstantial, as Ctrl-C is.
     *
     * @param kind compared by equality; it tells apart the uses of this memo, and so the types of their results
     * @param same compared by identity
     */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // One kind always has one type of result.
    public <T> T get(Object kind, List<?> same, Supplier<T> compute) {
        Key key = new Key(kind, same.toArray());
        Entry entry = entries.get(key);
        if (entry == null) {
            try {
                entry = new Entry(compute.get());
            } catch (Refusal refusal) {
                if (refusal.isCircumstantial()) {
                    throw refusal;
                }
                entry = new Entry(refusal);
            }
            entries.put(key, entry);
        }
        entry.used = run;
        if (entry.result instanceof Refusal refusal) {
            throw refusal;
        }
        return (T) entry.result;
    }

    /** Holds a result for the next few runs, as if it had just been asked for. */
    public void keep(Object kind, List<?> same, Object result) {
        get(kind, same, () -> result);
    }

    public void startRun() {
        run++;
        if (!entries.isEmpty()) {
            entries.values().removeIf(entry -> run - entry.used > RUNS_KEPT);
        }
    }

    private static final class Entry {
        private final Object result;
        private int used;

        Entry(Object result) {
            this.result = result;
        }
    }

    private static final class Key {
        private final Object kind;
        private final Object[] same;
        private final int hash;

        Key(Object kind, Object[] same) {
            this.kind = kind;
            this.same = same;
            int sum = kind.hashCode();
            for (Object part : same) {
                sum = 31 * sum + System.identityHashCode(part);
            }
            this.hash = sum;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Key key) || same.length != key.same.length) {
                return false;
            }
            for (int i = 0; i < same.length; i++) {
                if (same[i] != key.same[i]) {
                    return false;
                }
            }
            return kind.equals(key.kind);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
