package cqm.render;

import cqm.cql.TableName;
import cqm.cql.View;
import cqm.design.Design;
import cqm.design.layout.TableDesign;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a list or picture of all a design's tables says of each, where that depends on the others. */
public final class TableLabels {
    private final Map<String, Integer> namesakes = new HashMap<>();
    private final Map<TableName, TableName> bases = new HashMap<>();

    public TableLabels(Design design) {
        design.tables().forEach(table -> namesakes.merge(table.name(), 1, Integer::sum));
        for (View view : design.model().plain().schema().views()) {
            bases.put(view.table().name(), view.base());
        }
    }

    /** With its keyspace, if another has a table of that name. */
    public String name(TableDesign table) {
        String keyspace = table.table().name().keyspace();
        return keyspace != null && namesakes.getOrDefault(table.name(), 0) > 1
                ? keyspace + "." + table.name()
                : table.name();
    }

    /** What it is for, unless it is simply a query's. */
    public Optional<String> purpose(TableDesign table) {
        TableName base = bases.get(table.table().name());
        return Optional.of(base == null ? Wording.purpose(table) : "a view of " + base.name())
                .filter(words -> !words.isEmpty());
    }
}
