package cqm.cql.catalog;

import cqm.cql.Column;
import cqm.cql.ColumnKind;
import cqm.cql.Identifiers;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.View;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.CqlToken;
import cqm.cql.parse.Identifier;
import cqm.cql.parse.QualifiedName;
import cqm.text.Span;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code CREATE} and {@code ALTER MATERIALIZED VIEW}, from after those words. */
final class ViewStatements {
    private final Catalog catalog;
    private final CqlCursor in;

    ViewStatements(Catalog catalog, CqlCursor in) {
        this.catalog = catalog;
        this.in = in;
    }

    /** The view's name, unless it was there and stays. */
    Optional<TableName> create() {
        boolean guarded = in.accept("if", "not", "exists");
        QualifiedName written = catalog.name(in, "the view's name");
        QualifiedName.checkStorable(written.name().name(), Catalog.LONGEST_NAME, written.span());
        in.expect("as", "select");
        List<Identifier> selected = in.accept("*") ? List.of() : in.separated(",", () -> in.name("a column or `*`"));
        in.expect("from");
        Table base = catalog.tables.get(
                QualifiedName.read(in, "a table", written.name().keyspace()));
        String where = in.accept("where") ? where() : "";
        in.expect("primary", "key");
        PrimaryKey key = PrimaryKey.read(in);
        WithClause options = new WithClause(in, catalog.remarks, Map.of());
        in.expectEnd();
        // Before 4.0 a view was described with a TTL that it cannot have.
        options.values.remove("default_time_to_live");
        TableName name = new TableName(base.name().keyspace(), written.name().name());
        Table table = new Table(name, key.arrange(columns(base, selected, key), options.order), options.values);
        check(table, base, written.span());
        catalog.views
                .noteCreation(name, old -> !old.table().columns().equals(table.columns()), guarded, written.span())
                .ifPresent(catalog.remarks::add);
        if (guarded && catalog.views.items().containsKey(name)) {
            return Optional.empty();
        }
        catalog.views.items().put(name, new View(table, base.name(), selected.isEmpty(), where));
        return Optional.of(name);
    }

    void alter() {
        boolean guarded = in.accept("if", "exists");
        View view = catalog.views.find(catalog.name(in, "the view's name"), guarded);
        if (view != null) {
            Table old = view.table();
            WithClause options = new WithClause(in, catalog.remarks, old.options());
            in.expectEnd();
            catalog.views.items().put(old.name(), view.with(new Table(old.name(), old.columns(), options.values)));
        }
    }

    private String where() {
        CqlToken first = in.peek();
        while (!in.at("primary", "key") && !in.atEnd()) {
            in.next();
        }
        return new CqlCursor(in.from(first), CqlCursor.Release.ANY).rest();
    }

    /** Key columns need not be selected. */
    private static Map<String, Column> columns(Table base, List<Identifier> selected, PrimaryKey key) {
        Set<String> wanted = new HashSet<>();
        Stream.of(selected, key.partition(), key.clustering())
                .flatMap(List::stream)
                .forEach(name -> {
                    if (base.column(name.name()).isEmpty()) {
                        throw CqlError.unknownColumn(base, name.name(), name.span());
                    }
                    wanted.add(name.name());
                });
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Column column : base.columns()) {
            if (selected.isEmpty() || wanted.contains(column.name())) {
                ColumnKind kind = column.kind().isKey() ? ColumnKind.REGULAR : column.kind();
                columns.put(column.name(), new Column(column.name(), column.type(), kind, column.descending()));
            }
        }
        return columns;
    }

    private void check(Table view, Table base, Span span) {
        List<String> key = view.key().stream().map(Column::name).toList();
        List<Column> missing = base.key().stream()
                .filter(column -> !key.contains(column.name()))
                .toList();
        if (catalog.tables.items().containsKey(view.name())) {
            throw CqlError.invalid("a table has this name", span);
        }
        if (!missing.isEmpty()) {
            throw CqlError.invalid(
                    "a view's key must hold its table's whole key, and lacks " + Identifiers.list(missing), span);
        }
        if (key.size() > base.key().size() + 1) {
            throw CqlError.invalid("a view's key can add only one column to its table's", span);
        }
        if (base.hasCounters() || !view.columns(ColumnKind.STATIC).isEmpty()) {
            throw CqlError.invalid("a view cannot hold counters or static columns", span);
        }
    }
}
