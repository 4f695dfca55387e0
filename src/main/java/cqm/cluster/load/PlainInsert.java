package cqm.cluster.load;

import static java.util.Objects.requireNonNull;

import cqm.cql.Bound;
import cqm.cql.Operator;
import cqm.cql.Statement;
import cqm.cql.Table;
import cqm.data.Facts;
import cqm.data.Instance;
import cqm.design.layout.TableDesign;
import cqm.design.shape.Slot;
import cqm.model.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the generated rows of a plain table, which has no write plan. */
final class PlainInsert {
    private final List<Slot> slots;
    private final Statement statement;

    PlainInsert(TableDesign design) {
        Table table = design.table();
        List<Slot> key = design.shape().key();
        List<Slot> others = design.shape().slots().stream()
                .filter(slot -> !slot.kind().isKey())
                .toList();
        slots = Stream.concat(others.stream(), key.stream()).toList();
        statement = table.hasCounters()
                ? new Statement.Update(
                        table.name(),
                        others.stream()
                                .map(slot -> new Statement.Assignment(slot.name(), Statement.Operation.ADD))
                                .toList(),
                        key.stream()
                                .map(slot -> new Statement.Relation(slot.name(), Operator.EQ))
                                .toList(),
                        Statement.Using.NOTHING,
                        List.of())
                : new Statement.Insert(
                        table.name(), slots.stream().map(Slot::name).toList(), Statement.Using.NOTHING, false);
    }

    /** @param facts knows the instance that stands for the row's partition, if there is one */
    Bound of(Instance row, Facts facts) {
        Map<Attribute, Object> values = new HashMap<>(row.values());
        row.targets()
                .forEach((partition, key) -> values.putAll(
                        requireNonNull(facts.find(partition.target(), key)).values()));
        List<@Nullable Object> cells = new ArrayList<>();
        slots.forEach(slot -> cells.add(values.get(slot.content().terms().get(0).attribute())));
        return new Bound(statement, cells);
    }
}
