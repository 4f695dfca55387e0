package cqm.cql.catalog;

import static java.util.stream.Collectors.joining;

import cqm.cql.Column;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Identifiers;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.Identifier;
import cqm.text.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A primary key as written. */
record PrimaryKey(List<Identifier> partition, List<Identifier> clustering) {
    /** From its opening bracket. */
    static PrimaryKey read(CqlCursor in) {
        in.expect("(");
        boolean composite = in.accept("(");
        List<Identifier> partition =
                composite ? in.separated(",", () -> in.name("a column")) : List.of(in.name("a column"));
        if (composite) {
            in.expect(")");
        }
        List<Identifier> clustering = in.accept(",") ? in.separated(",", () -> in.name("a column")) : List.of();
        in.expect(")");
        if (partition.size() + clustering.size() > Limits.KEY_LENGTH) {
            throw CqlError.pastLimit(
                    "a primary key has at most " + Limits.KEY_LENGTH + " columns",
                    partition.get(0).span());
        }
        return new PrimaryKey(partition, clustering);
    }

    /** The columns with the key's first, in its order and with their parts in it. */
    List<Column> arrange(Map<String, Column> declared, List<WithClause.Direction> order) {
        checkOrder(order);
        Map<String, Column> arranged = new LinkedHashMap<>();
        partition.forEach(name -> place(name, ColumnKind.PARTITION, false, declared, arranged));
        for (int i = 0; i < clustering.size(); i++) {
            // A view's column keeps the direction that it has in its table.
            Column inherited = declared.get(clustering.get(i).name());
            boolean descending =
                    i < order.size() ? order.get(i).descending() : inherited != null && inherited.descending();
            place(clustering.get(i), ColumnKind.CLUSTERING, descending, declared, arranged);
        }
        declared.forEach(arranged::putIfAbsent);
        return List.copyOf(arranged.values());
    }

    private void checkOrder(List<WithClause.Direction> order) {
        for (int i = 0; i < order.size(); i++) {
            Identifier column = order.get(i).column();
            if (i >= clustering.size() || !clustering.get(i).name().equals(column.name())) {
                String names = clustering.stream().map(Identifier::toString).collect(joining(", "));
                throw CqlError.invalid(
                        clustering.isEmpty()
                                ? "only clustering columns have an order, and this key has none"
                                : "CLUSTERING ORDER lists the clustering columns from the first, in order: " + names,
                        column.span());
            }
        }
    }

    static void checkType(Identifier column, CqlType type) {
        if (!type.fitsKey()) {
            throw CqlError.invalid("a primary key cannot hold a counter or a duration", column.span());
        }
        if (type.isMultiCell()) {
            throw CqlError.invalid("in a primary key, " + column + " must be " + type.freeze(), column.span());
        }
    }

    private static void place(
            Identifier name,
            ColumnKind kind,
            boolean descending,
            Map<String, Column> declared,
            Map<String, Column> arranged) {
        Column column = declared.get(name.name());
        if (column == null) {
            throw CqlError.unknown(
                    "column",
                    "the key names " + name + ", which is not a column here",
                    name.span(),
                    () -> declared.keySet().stream().map(Identifiers::quote).toList());
        }
        if (column.kind() == ColumnKind.STATIC) {
            throw CqlError.invalid("a static column cannot be in the primary key", name.span());
        }
        checkType(name, column.type());
        if (arranged.put(name.name(), new Column(name.name(), column.type(), kind, descending, column.mask()))
                != null) {
            throw CqlError.invalid(name + " is in the primary key twice", name.span());
        }
    }
}
