package cqm.exec.write;

import cqm.cql.Bound;
import cqm.data.Facts;
import cqm.data.Outcome;
import cqm.data.StepCall;
import cqm.design.change.Cause;
import cqm.design.plan.WritePlan;
import cqm.exec.Store;
import cqm.model.Attribute;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One attempt at a write. Nothing reaches the store until every statement is known. */
final class Writing {
    private final WritePlan plan;
    private final Store store;
    private final Instant now;
    private final Steps steps;

    Writing(WritePlan plan, Store store, Instant now, Facts caller) {
        this.plan = plan;
        this.store = store;
        this.now = now;
        this.steps = new Steps(plan, new Before(plan, store, caller), now, store.nextTimestamp());
    }

    /** Empty if another writer changed the guarded instance first. */
    Optional<Outcome> attempt(List<StepCall> calls) {
        Claims claims = steps.claims();
        Optional<Bound> swap;
        Differences differences;
        try {
            for (int i = 0; i < calls.size(); i++) {
                steps.apply(plan.write().steps().get(i), calls.get(i));
            }
            claims.settle();
            swap = swap();
            differences = new Differences(plan, calls.get(0), steps, store, now);
        } catch (Refused refused) {
            return Optional.of(refused.outcome());
        } catch (State.Missing missing) {
            // An insert takes its instance not to have existed, which is only so if its key is free.
            if (!claims.takeAll(store)) {
                return Optional.of(Outcome.TAKEN);
            }
            claims.releaseAll(store);
            return Optional.of(Outcome.MISSING_TARGET);
        }
        if (!claims.takeAll(store)) {
            return Optional.of(Outcome.TAKEN);
        }
        if (swap.isPresent() && !store.writeIf(swap.get())) {
            claims.releaseAll(store);
            return Optional.empty();
        }
        differences.send();
        claims.releaseUnused(store);
        return Optional.of(Outcome.APPLIED);
    }

    /** An instance that this write itself inserts or deletes has no old version to compare, or no row to keep it in. */
    private Optional<Bound> swap() {
        WritePlan.Guard guard = plan.guard();
        if (guard == null) {
            return Optional.empty();
        }

        for (Id id : steps.touched(new Cause.Origin(Cause.Kind.UPDATE, guard.entity(), null))) {
            List<JoinedRow> rows = steps.hasInserted(id) ? List.of() : JoinedRow.around(id, guard.row(), steps.after());
            if (!rows.isEmpty()) {
                Bound swap = rows.get(0).bind(guard.swap(), guard.table(), now);
                swap.values().add(steps.before().field(id, Attribute.VERSION));
                return Optional.of(swap);
            }
        }
        return Optional.empty();
    }
}
