package cqm.exec.write;

import cqm.cql.BatchKind;
import cqm.cql.Bound;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Encoding;
import cqm.data.StepCall;
import cqm.design.change.Cause;
import cqm.design.layout.TableDesign;
import cqm.design.plan.Impact;
import cqm.design.plan.JoinWalk;
import cqm.design.plan.Read;
import cqm.design.plan.TableChange;
import cqm.design.plan.WritePlan;
import cqm.exec.Store;
import cqm.exec.read.ReadRunner;
import cqm.model.Reference;
import cqm.model.WriteStep;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what a write's steps did to instances into statements: for each table, its rows before against those after. */
final class Differences {
    private static final int CELL_OVERHEAD = 24;

    private final WritePlan plan;
    private final Steps steps;
    private final Store store;
    private final Instant now;
    private final List<Bound> batch = new ArrayList<>();
    private final List<Consumer<Store>> afterwards = new ArrayList<>();

    /** Finds every statement, reading what that takes, and sends none. */
    Differences(WritePlan plan, StepCall first, Steps steps, Store store, Instant now) {
        this.plan = plan;
        this.steps = steps;
        this.store = store;
        this.now = now;
        // A plan lists each table's changes together.
        List<TableChange> changes = plan.changes();
        for (int start = 0, end = 0; start < changes.size(); start = end) {
            TableDesign table = changes.get(start).table();
            while (end < changes.size() && changes.get(end).table() == table) {
                end++;
            }
            if (table.shape().grain().holdsTotals()) {
                addTotals(changes.subList(start, end));
            } else {
                addRows(table, changes.subList(start, end), first);
            }
        }
    }

    void send() {
        if (!batch.isEmpty()) {
            boolean logged = plan.batch() == BatchKind.LOGGED
                    && batch.size() > 1
                    && batch.stream()
                                    .mapToLong(bound -> sizeOfAll(bound.values()))
                                    .sum()
                            <= BatchKind.MOST_BYTES;
            store.write(logged ? BatchKind.LOGGED : BatchKind.SEPARATE, batch);
        }
        afterwards.forEach(send -> send.accept(store));
    }

    private void addTotals(List<TableChange> changes) {
        Tallies tallies = new Tallies((TableChange.OfRows) changes.get(0));
        for (TableChange change : changes) {
            Impact impact = ((TableChange.OfRows) change).impact();
            forOldRows(impact, rows -> rows.forEach(row -> tallies.count(row, false)));
            newRows(impact).forEach(row -> tallies.count(row, true));
        }
        afterwards.addAll(tallies.prepare(now));
    }

    private void addRows(TableDesign table, List<TableChange> changes, StepCall first) {
        Mutations mutations = new Mutations(table, now, steps.timestamp());
        for (TableChange change : changes) {
            if (change instanceof TableChange.OfRows byRow) {
                forOldRows(byRow.impact(), rows -> mutations.remove(byRow, rows));
                write(byRow, newRows(byRow.impact()), mutations);
            } else {
                deleteRange((TableChange.OfRange) change, first);
            }
        }
        batch.addAll(mutations.batched());
        for (Bound late : mutations.late()) {
            afterwards.add(target -> target.write(
                    BatchKind.SEPARATE,
                    List.of(new Bound(late.statement(), late.values(), late.ttlSeconds(), target.nextTimestamp()))));
        }
    }

    private void write(TableChange.OfRows change, List<JoinedRow> rows, Mutations mutations) {
        Read partitions = change.partitions();
        if (partitions == null) {
            mutations.write(change, rows);
            return;
        }
        int width = change.table().shape().slots(ColumnKind.PARTITION).size();
        for (JoinedRow row : rows) {
            for (List<@Nullable Object> values : new ReadRunner(store).runs(partitions, List.of(), row::get)) {
                mutations.writeStatics(change, row, List.copyOf(values.subList(0, width)));
            }
        }
    }

    /** Only a write of one step deletes a range. */
    private void deleteRange(TableChange.OfRange change, StepCall call) {
        List<Object> parameters = plan.write().steps().get(0) instanceof WriteStep.DeleteWhere
                ? call.parameters()
                : call.instance().key();
        new ReadRunner(store)
                .runs(change.range(), parameters, term -> null)
                .forEach(values -> batch.add(new Bound(change.delete(), values)));
    }

    /** For one instance at a time, since the action's reads may be the first to find that it is not there. */
    private void forOldRows(Impact impact, Consumer<List<JoinedRow>> action) {
        JoinWalk walk = impact.before();
        if (walk == null) {
            return;
        }
        for (Id start : starts(impact)) {
            try {
                action.accept(JoinedRow.around(start, walk, steps.before()));
            } catch (State.Missing owner) {
                // A delete took its instance to exist, but not even its owner does: it has no rows.
            }
        }
    }

    private List<JoinedRow> newRows(Impact impact) {
        JoinWalk walk = impact.after();
        List<JoinedRow> rows = new ArrayList<>();
        if (walk != null) {
            starts(impact).forEach(start -> rows.addAll(JoinedRow.around(start, walk, steps.after())));
        }
        return rows;
    }

    /** The changed instances, or the targets that they had and have. */
    private Set<Id> starts(Impact impact) {
        Set<Id> changed = steps.touched(impact.origin());
        Reference reference = impact.viaTarget();
        if (reference == null) {
            return changed;
        }
        List<State> states = impact.origin().kind() == Cause.Kind.INSERT
                ? List.of(steps.after())
                : List.of(steps.before(), steps.after());
        Set<Id> targets = new LinkedHashSet<>();
        for (Id id : changed) {
            for (State state : states) {
                Id target = state.mayExist(id) ? state.target(id, reference) : null;
                if (target != null) {
                    targets.add(target);
                }
            }
        }
        return targets;
    }

    private static long sizeOfAll(Collection<?> values) {
        long size = 0;
        for (Object value : values) {
            size += sizeOf(value);
        }
        return size;
    }

    /** No less than the bytes that Cassandra counts for it. */
    private static long sizeOf(@Nullable Object value) {
        if (value instanceof Collection<?> items) {
            return CELL_OVERHEAD + sizeOfAll(items);
        }
        if (value instanceof Map<?, ?> map) {
            return sizeOf(map.keySet()) + sizeOf(map.values());
        }
        if (value instanceof String text) {
            return (long) CELL_OVERHEAD + Encoding.of(CqlType.Scalar.TEXT, text).length;
        }
        return CELL_OVERHEAD + (value instanceof ByteBuffer blob ? blob.remaining() : 16L);
    }
}
