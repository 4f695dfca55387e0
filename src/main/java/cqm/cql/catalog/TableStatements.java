package cqm.cql.catalog;

import cqm.cql.Column;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Ddl;
import cqm.cql.Identifiers;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.CqlToken;
import cqm.cql.parse.Identifier;
import cqm.cql.parse.QualifiedName;
import cqm.cql.parse.TermParser;
import cqm.text.Diagnostic;
import cqm.text.Severity;
import cqm.text.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TABLE} from after those words, and the parts that {@code ALTER TABLE} shares with it. */
final class TableStatements {
    private final Catalog catalog;
    private final CqlCursor in;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private @Nullable PrimaryKey key;

    TableStatements(Catalog catalog, CqlCursor in) {
        this.catalog = catalog;
        this.in = in;
    }

    /** The table's name, unless it was there and stays. */
    Optional<TableName> create() {
        boolean guarded = in.accept("if", "not", "exists");
        QualifiedName name = catalog.name(in, "the table's name");
        QualifiedName.checkStorable(name.name().name(), Catalog.LONGEST_NAME, name.span());
        in.definitions(() -> definition(name.name()));
        WithClause options = new WithClause(in, catalog.remarks, Map.of());
        in.expectEnd();
        if (key == null) {
            throw CqlError.invalid("a table needs a PRIMARY KEY", name.span());
        }
        if (options.compact && key.clustering().isEmpty()) {
            // DESCRIBE gives such a table the order of a hidden column.
            options.order.clear();
        }
        Table table = new Table(name.name(), key.arrange(columns, options.order), options.values, options.compact);
        check(table, name.span());
        if (catalog.views.items().containsKey(table.name())) {
            throw CqlError.invalid("a view has this name", name.span());
        }
        Table old = catalog.tables.items().get(table.name());
        if (old != null && !guarded) {
            replace(old, table, name.span());
        }
        Optional<Diagnostic> twice =
                catalog.tables.noteCreation(table.name(), other -> differ(other, table, guarded), guarded, name.span());
        (old != null && guarded ? otherKey(old, table, name.span()).or(() -> twice) : twice)
                .ifPresent(catalog.remarks::add);
        if (old != null && guarded) {
            return Optional.empty();
        }
        catalog.tables.items().put(table.name(), table);
        return Optional.of(table.name());
    }

    /** After {@code IF NOT EXISTS}, columns that {@code ALTER} has added since are no difference. */
    private static boolean differ(Table old, Table table, boolean guarded) {
        return !old.key().equals(table.key())
                || !old.columns().containsAll(table.columns())
                || (!guarded && old.columns().size() != table.columns().size());
    }

    private static Optional<Diagnostic> otherKey(Table old, Table table, Span span) {
        String message =
                "the table exists with the key " + Ddl.primaryKey(old) + ", so IF NOT EXISTS makes this do nothing";
        return old.key().equals(table.key())
                ? Optional.empty()
                : Optional.of(new Diagnostic(Severity.WARNING, "table-exists", message, span, null));
    }

    /** Indexes stay on the columns that do. */
    private void replace(Table old, Table table, Span span) {
        if (!old.columns().equals(table.columns())
                && !catalog.viewsOf(old.name()).isEmpty()) {
            throw CqlError.invalid("drop this table's views before you replace it", span);
        }
        catalog.indexes
                .items()
                .values()
                .removeIf(index -> index.table().equals(old.name())
                        && !table.column(index.column())
                                .map(Column::type)
                                .equals(old.column(index.column()).map(Column::type)));
    }

    private void definition(TableName table) {
        if (in.at("primary", "key")) {
            setKey(() -> PrimaryKey.read(in));
            return;
        }
        Identifier name = in.name("a column or PRIMARY KEY");
        if (columns.put(name.name(), column(name, table)) != null) {
            throw CqlError.invalid("there is already a column " + name, name.span());
        }
        if (in.at("primary", "key")) {
            setKey(() -> new PrimaryKey(List.of(name), List.of()));
        }
        if (in.at("not", "null") || in.at("default") || in.at("references") || in.at("unique")) {
            throw in.error("CQL has no constraints or defaults on columns");
        }
    }

    private void setKey(Supplier<PrimaryKey> reader) {
        if (key != null) {
            throw in.error("a table has one PRIMARY KEY; for several columns write PRIMARY KEY (a, b)");
        }
        in.expect("primary", "key");
        key = reader.get();
    }

    /** A column's declaration, from after its name. */
    Column column(Identifier name, TableName table) {
        CqlToken first = in.peek();
        CqlType type = new TypeParser(catalog, in, table.keyspace()).type();
        if (type instanceof CqlType.UserType
                && type.isMultiCell()
                && type.parts().stream().anyMatch(CqlType::isMultiCell)) {
            throw CqlError.invalid(
                    "this type holds an unfrozen collection, so it must be " + type.freeze(), in.from(first));
        }
        ColumnKind kind = in.accept("static") ? ColumnKind.STATIC : ColumnKind.REGULAR;
        return new Column(name.name(), type, kind, false, in.accept("masked", "with") ? mask() : null);
    }

    String mask() {
        return in.accept("default")
                ? "DEFAULT"
                : new CqlCursor(new TermParser(in).term().span(), CqlCursor.Release.ANY).rest();
    }

    /** The rules that hold between a table's columns and options. */
    static void check(Table table, Span span) {
        boolean counters = table.hasCounters();
        boolean clustered = !table.columns(ColumnKind.CLUSTERING).isEmpty();
        for (Column column : table.columns()) {
            String name = Identifiers.quote(column.name());
            if (counters && !column.kind().isKey() && column.type() != CqlType.Scalar.COUNTER) {
                throw CqlError.invalid(
                        "a table with counters can hold nothing else outside its key; move " + name
                                + " to another table",
                        span);
            }
            if (column.kind() == ColumnKind.STATIC && !clustered) {
                throw CqlError.invalid(name + " can be static only in a table with clustering columns", span);
            }
        }
        if (counters && table.defaultTtl() > 0) {
            throw CqlError.invalid("counters cannot expire, so this table cannot have a default_time_to_live", span);
        }
    }
}
