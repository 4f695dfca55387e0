package cqm.cql.catalog;

import cqm.cql.Column;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Index;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.CqlTerm;
import cqm.cql.parse.CqlToken;
import cqm.cql.parse.Identifier;
import cqm.cql.parse.QualifiedName;
import cqm.cql.parse.TermParser;
import cqm.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code CREATE INDEX} from after those words. */
final class IndexStatements {
    private final Catalog catalog;
    private final CqlCursor in;

    IndexStatements(Catalog catalog, CqlCursor in) {
        this.catalog = catalog;
        this.in = in;
    }

    void create(Span statement) {
        boolean guarded = in.accept("if", "not", "exists");
        QualifiedName given = in.at("on") ? null : catalog.name(in, "the index's name or ON");
        in.expect("on");
        Table table = catalog.tables.get(catalog.name(in, "a table"));
        in.expect("(");
        // ScyllaDB's local index names the partition key first.
        List<String> within =
                in.at("(") ? in.bracketed("(", ")", () -> in.name("a column").name()) : List.of();
        in.accept(",");
        List<CqlTerm> targets = in.at(")") ? List.of() : in.separated(",", this::target);
        in.expect(")");
        String using = in.accept("using") ? string() : null;
        Map<String, String> options =
                in.accept("with", "options", "=") ? WithClause.textMap(new TermParser(in).term()) : Map.of();
        // ScyllaDB keeps an index in a view, and takes that view's options here.
        if (in.at("with") || in.at("and")) {
            do {
                in.next();
                String option = in.name("an option").name();
                in.expect("=");
                catalog.remarks.skip(
                        "index option " + option, new TermParser(in).term().span());
            } while (in.at("and"));
        }
        in.expectEnd();
        if (targets.size() != 1) {
            if (using == null) {
                throw CqlError.invalid(
                        "an index is on one column; for several, make a table with them as its key", statement);
            }
            catalog.remarks.skip("custom index that is not on one column", statement);
            return;
        }
        CqlTerm target = targets.get(0);
        CqlTerm.Named named = (CqlTerm.Named)
                (target instanceof CqlTerm.Call call ? call.arguments().get(0) : target);
        Column column =
                table.column(named.name()).orElseThrow(() -> CqlError.unknownColumn(table, named.name(), named.span()));
        String name = given != null ? given.name().name() : Index.defaultName(table.name(), column.name());
        Index index = new Index(name, table.name(), column.name(), targetOf(target, column), using, options, within);
        check(index, table, column, target.span());
        store(index, given == null, guarded, statement);
    }

    /** A column, or a call such as {@code keys(column)}. */
    private CqlTerm target() {
        CqlToken first = in.peek();
        if (!in.peek(1).is("(")) {
            return column();
        }
        if (!in.accept("keys") && !in.accept("values") && !in.accept("entries") && !in.accept("full")) {
            throw in.expected("a column, or KEYS, VALUES, ENTRIES or FULL of one");
        }
        in.expect("(");
        CqlTerm column = column();
        in.expect(")");
        return new CqlTerm.Call(first.text(), List.of(column), in.from(first));
    }

    private CqlTerm column() {
        Identifier name = in.name("a column");
        return new CqlTerm.Named(name.name(), name.span());
    }

    private String string() {
        if (in.peek().kind() != CqlToken.Kind.STRING) {
            throw in.expected("the index's class in single quotes, such as 'sai'");
        }
        return in.next().text();
    }

    private static Index.Target targetOf(CqlTerm written, Column column) {
        Index.Target usual = Index.Target.of(column.type());
        if (!(written instanceof CqlTerm.Call call)) {
            if (usual == Index.Target.FULL) {
                throw CqlError.invalid(
                        "a frozen collection is indexed as a whole: write FULL("
                                + written.span().text() + ")",
                        written.span());
            }
            return usual;
        }
        Index.Target target = Index.Target.valueOf(call.function().toUpperCase(Locale.ROOT));
        boolean ofMap =
                usual == Index.Target.VALUES && column.type() instanceof CqlType.MapOf && target != Index.Target.FULL;
        if (target != usual && !ofMap) {
            throw CqlError.invalid(target + "() does not suit a column of type " + column.type(), written.span());
        }
        return target;
    }

    private static void check(Index index, Table table, Column column, Span span) {
        if (table.hasCounters()) {
            throw CqlError.invalid("a table with counters cannot have an index", span);
        }
        if (table.columns(ColumnKind.PARTITION).equals(List.of(column)) && index.kind() != Index.Kind.CUSTOM) {
            throw CqlError.invalid("the partition key already finds rows by this column", span);
        }
        if (column.type().holds(CqlType.Scalar.DURATION)
                || (column.type() instanceof CqlType.UserType && column.type().isMultiCell())) {
            throw CqlError.invalid("durations and unfrozen user types cannot be indexed", span);
        }
    }

    private void store(Index index, boolean unnamed, boolean guarded, Span span) {
        Map<TableName, Index> all = catalog.indexes.items();
        TableName key = index.qualifiedName();
        for (int suffix = 1; unnamed && all.containsKey(key) && !all.get(key).isLike(index); suffix++) {
            key = new TableName(key.keyspace(), index.name() + "_" + suffix);
        }
        catalog.indexes
                .noteCreation(key, old -> !old.table().equals(index.table()) || !old.isLike(index), guarded, span)
                .ifPresent(catalog.remarks::add);
        if (!guarded || !all.containsKey(key)) {
            all.put(key, index.named(key.name()));
        }
    }
}
