package cqm.design.cost;

import cqm.cql.ColumnKind;
import cqm.cql.Statement;
import cqm.design.plan.ReadPlan;
import cqm.design.plan.TableChange;
import cqm.design.shape.Content;
import cqm.design.shape.Shape;
import cqm.design.shape.Slot;
import cqm.design.size.Selection;
import cqm.design.size.Spread;
import cqm.design.size.ValueSize;
import cqm.design.size.Walks;
import cqm.model.Term;
import java.util.List;

/**
 * What one run of a write does to one table.
 *
 * @param bytes the size of its statements, as Cassandra counts it against the limits on a batch
 */
public record ChangeCost(TableChange change, Spread rows, Spread partitions, Spread statements, Spread bytes) {
    /** A row's liveness and deletion, in memory. */
    private static final int ROW_MARKERS = 21;
    /** A partition's deletion time, and its empty static row. */
    private static final int PARTITION_MARKERS = 12 + ROW_MARKERS;
    /** A cell's write time, TTL and deletion time. */
    private static final int CELL_MARKERS = 20;

    static ChangeCost of(TableChange change) {
        Shape shape = change.table().shape();
        if (change instanceof TableChange.OfRange range) {
            List<ReadCost.Part> parts = ReadCost.of(new ReadPlan(List.of(range.range()), List.of(), List.of()))
                    .parts();
            Spread deletes = parts.get(parts.size() - 1).requests();
            return new ChangeCost(change, deletes, deletes, deletes, deletes.times(PARTITION_MARKERS));
        }
        TableChange.OfRows byRow = (TableChange.OfRows) change;
        Spread holding = Selection.of(shape, change.anchor().key()).partitions();
        Spread rows = Walks.rowsBeyond(byRow.reach().get(0), byRow.reach());
        for (Term element : shape.rows().elements()) {
            rows = rows.times(ValueSize.elements(new Content.Value(element)));
        }
        rows = byRow.partitions() == null ? rows : holding;
        List<Statement> sent = sent(byRow);
        Spread bytes = Spread.sum(sent, statement -> bytes(statement, shape));
        Spread partitions = rows.cappedBy(holding);
        return new ChangeCost(
                change,
                rows,
                partitions,
                rows.times(sent.size()),
                rows.times(bytes).plus(partitions.times(PARTITION_MARKERS)));
    }

    /** The statements that a row usually needs: an insert seldom replaces one, and a rollup's group is seldom new. */
    private static List<Statement> sent(TableChange.OfRows change) {
        List<Statement> all = change.statements();
        if (change.table().shape().grain() == Shape.Grain.ROLLUP) {
            return all.subList(all.size() - 1, all.size());
        }
        return change.effect() == TableChange.Effect.INSERT && change.removal() != null
                ? all.subList(1, all.size())
                : all;
    }

    private static Spread bytes(Statement statement, Shape shape) {
        List<String> written = List.of();
        if (statement instanceof Statement.Insert insert) {
            written = insert.columns();
        } else if (statement instanceof Statement.Update update) {
            written = update.set().stream().map(Statement.Assignment::column).toList();
        }
        Spread bytes = Spread.of(ROW_MARKERS);
        for (Slot slot : shape.slots()) {
            if (slot.kind() == ColumnKind.CLUSTERING) {
                bytes = bytes.plus(ValueSize.of(slot.content()));
            } else if (!slot.kind().isKey() && written.contains(slot.name())) {
                bytes = bytes.plus(cells(slot));
            }
        }
        return bytes;
    }

    /** A write changes one entry of a folded path, and replaces any other value whole. */
    private static Spread cells(Slot slot) {
        if (!slot.type().isCollection() || !slot.type().isMultiCell()) {
            return ValueSize.of(slot.content()).plus(Spread.of(CELL_MARKERS));
        }
        Spread entries = slot.content() instanceof Content.Collected ? Spread.ONE : ValueSize.elements(slot.content());
        return entries.times(CELL_MARKERS + ValueSize.element(slot.content()));
    }

    /** Counters and rollups are sent by themselves. */
    boolean joinsBatch() {
        return !change.table().shape().grain().holdsTotals();
    }
}
