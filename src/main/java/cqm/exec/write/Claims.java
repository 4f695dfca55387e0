package cqm.exec.write;

import cqm.cql.BatchKind;
import cqm.cql.Bound;
import cqm.cql.Values;
import cqm.data.Outcome;
import cqm.design.plan.WritePlan;
import cqm.exec.Store;
import cqm.model.Term;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys and unique values that a write takes, step by step. */
final class Claims {
    /** Its claim is compared by identity: a deep comparison would take in the whole table. */
    private record Value(WritePlan.Claim claim, List<Object> values) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Value value && claim == value.claim && values.equals(value.values);
        }

        @Override
        public int hashCode() {
            return values.hashCode();
        }
    }

    private record Taking(Value value, Bound take, Bound release) {}

    private final List<WritePlan.Claim> claims;
    private final After after;
    private final Instant now;
    private final Map<Value, Id> held = new HashMap<>();
    private final Set<Value> givenUp = new HashSet<>();
    private final List<Taking> takings = new ArrayList<>();

    Claims(List<WritePlan.Claim> claims, After after, Instant now) {
        this.claims = claims;
        this.after = after;
        this.now = now;
    }

    /**
     * Makes a change to one instance, and notes the values that it gives up and takes.
     *
     * @param existed whether it has values to give up
     */
    void track(Id id, boolean existed, Runnable change) {
        List<WritePlan.Claim> own = claims.isEmpty()
                ? claims
                : claims.stream().filter(claim -> claim.entity() == id.entity()).toList();
        List<Optional<Value>> old = own.stream()
                .map(claim -> existed ? valueOf(claim, id) : Optional.<Value>empty())
                .toList();
        change.run();
        for (int i = 0; i < own.size(); i++) {
            Optional<Value> next = after.mayExist(id) ? valueOf(own.get(i), id) : Optional.empty();
            if (!next.equals(old.get(i))) {
                old.get(i).ifPresent(value -> {
                    held.remove(value);
                    givenUp.add(value);
                });
                next.ifPresent(value -> take(value, id));
            }
        }
    }

    private Optional<Value> valueOf(WritePlan.Claim claim, Id id) {
        List<Object> values = new ArrayList<>();
        for (Term term : claim.terms()) {
            Object value = after.value(id, term);
            if (value == null) {
                return Optional.empty();
            }
            values.add(Values.canonical(term.type(), value));
        }
        return Optional.of(new Value(claim, values));
    }

    private void take(Value value, Id id) {
        if (!givenUp.remove(value)) {
            takings.add(taking(value, id));
        }
        if (held.put(value, id) != null) {
            throw new Refused(Outcome.TAKEN);
        }
    }

    private Taking taking(Value value, Id id) {
        WritePlan.Claim claim = value.claim();
        JoinedRow row =
                JoinedRow.around(id, claim.row(), after).stream().findFirst().orElseThrow(State.Missing::new);
        return new Taking(
                value, row.bind(claim.taking(), claim.table(), now), row.bind(claim.releasing(), claim.table(), now));
    }

    /** A claimed row may be stamped later than the batch, so it must hold what the last step left. */
    void settle() {
        takings.replaceAll(taking -> {
            Id holder = held.get(taking.value());
            return holder == null ? taking : taking(taking.value(), holder);
        });
    }

    /** Takes every value or none. */
    boolean takeAll(Store store) {
        for (int i = 0; i < takings.size(); i++) {
            if (!store.writeIf(takings.get(i).take())) {
                release(store, takings.subList(0, i));
                return false;
            }
        }
        return true;
    }

    void releaseAll(Store store) {
        release(store, takings);
    }

    /** A value that one step took and a later one gave up is in no row, before or after, for the changes to delete. */
    void releaseUnused(Store store) {
        release(
                store,
                takings.stream()
                        .filter(taking -> !held.containsKey(taking.value()))
                        .toList());
    }

    private static void release(Store store, List<Taking> some) {
        if (!some.isEmpty()) {
            store.write(BatchKind.SEPARATE, some.stream().map(Taking::release).toList());
        }
    }
}
