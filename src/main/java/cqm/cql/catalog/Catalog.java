package cqm.cql.catalog;

import cqm.cql.Index;
import cqm.cql.Schema;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.View;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.CqlScript;
import cqm.cql.parse.CqlTerm;
import cqm.cql.parse.Identifier;
import cqm.cql.parse.QualifiedName;
import cqm.cql.parse.TermParser;
import cqm.text.Diagnostic;
import cqm.text.Source;
import cqm.text.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A schema as its statements build it, one after another. A statement with an error changes nothing. Creating a name
 * again replaces it, as declaring one again does in the modeling language.
 */
public final class Catalog {
    /** The code of the warning that a file defines one name in two ways, which Cassandra refuses. */
    public static final String CREATED_TWICE = "created-twice";

    static final int LONGEST_NAME = 222;
    private static final int LONGEST_KEYSPACE = 48;

    final Map<String, Schema.Keyspace> keyspaces = new LinkedHashMap<>();
    final Shelf<Schema.Type> types = new Shelf<>("type");
    final Shelf<Table> tables = new Shelf<>("table");
    final Shelf<Index> indexes = new Shelf<>("index");
    final Shelf<View> views = new Shelf<>("view");
    final Remarks remarks = new Remarks();
    private final Map<TableName, Span> places = new HashMap<>();
    private @Nullable String keyspace;

    /** @param keyspace holds what is named without one, until a {@code USE} */
    public Catalog(@Nullable String keyspace) {
        this.keyspace = keyspace;
    }

    /** The catalog of a whole {@code .cql} file. */
    public static Catalog of(Source source, @Nullable String keyspace) {
        Catalog catalog = new Catalog(keyspace);
        CqlScript.split(source).forEach(catalog::apply);
        return catalog;
    }

    public Schema schema() {
        return new Schema(List.copyOf(keyspaces.values()), types.all(), tables.all(), indexes.all(), views.all());
    }

    /** The errors and warnings of each statement, then one note of each kind for each source. */
    public List<Diagnostic> diagnostics() {
        return remarks.all();
    }

    /** The keyspace in use. */
    public @Nullable String keyspace() {
        return keyspace;
    }

    /** The statement that created each table and view. */
    public Map<TableName, Span> places() {
        return new HashMap<>(places);
    }

    /** Runs one statement, and gives its error if it has one. */
    public Optional<Diagnostic> apply(Span statement) {
        try {
            run(new CqlCursor(statement, CqlCursor.Release.ANY), statement);
            return Optional.empty();
        } catch (CqlError e) {
            remarks.add(e.diagnostic());
            return Optional.of(e.diagnostic());
        }
    }

    private void run(CqlCursor in, Span statement) {
        if (in.accept("use")) {
            String name = in.name("a keyspace").name();
            in.expectEnd();
            keyspace = name;
        } else if (in.accept("create", "table") || in.accept("create", "columnfamily")) {
            new TableStatements(this, in).create().ifPresent(name -> places.put(name, statement));
        } else if (in.accept("create", "materialized", "view")) {
            new ViewStatements(this, in).create().ifPresent(name -> places.put(name, statement));
        } else if (in.accept("create", "index") || in.accept("create", "custom", "index")) {
            new IndexStatements(this, in).create(statement);
        } else if (in.accept("create", "type")) {
            new TypeStatements(this, in).create();
        } else if (in.accept("create", "keyspace") || in.accept("create", "schema")) {
            defineKeyspace(in, true);
        } else if (!(in.accept("alter") && alter(in)) && !(in.accept("drop") && drop(in))) {
            remarks.skip(statement);
        }
    }

    private boolean alter(CqlCursor in) {
        if (in.accept("table") || in.accept("columnfamily")) {
            AlterTable.run(this, in);
        } else if (in.accept("type")) {
            new TypeStatements(this, in).alter();
        } else if (in.accept("materialized", "view")) {
            new ViewStatements(this, in).alter();
        } else if (in.accept("keyspace") || in.accept("schema")) {
            defineKeyspace(in, false);
        } else {
            return false;
        }
        return true;
    }

    private boolean drop(CqlCursor in) {
        if (in.accept("table") || in.accept("columnfamily")) {
            dropped(in, tables).ifPresent(table -> dropTable(table.name(), in));
        } else if (in.accept("type")) {
            dropped(in, types).ifPresent(new TypeStatements(this, in)::drop);
        } else if (in.accept("index")) {
            dropped(in, indexes).ifPresent(indexes.items().values()::remove);
        } else if (in.accept("materialized", "view")) {
            dropped(in, views)
                    .ifPresent(view -> views.items().remove(view.table().name()));
        } else if (in.accept("keyspace") || in.accept("schema")) {
            dropKeyspace(in);
        } else {
            return false;
        }
        return true;
    }

    private <T> Optional<T> dropped(CqlCursor in, Shelf<T> shelf) {
        boolean ifExists = in.accept("if", "exists");
        QualifiedName name = name(in, "a name");
        in.expectEnd();
        return Optional.ofNullable(shelf.find(name, ifExists));
    }

    private void dropTable(TableName name, CqlCursor in) {
        if (!viewsOf(name).isEmpty()) {
            throw CqlError.invalid(
                    "drop the view " + viewsOf(name).get(0).table().name() + " first", in.whole());
        }
        tables.items().remove(name);
        indexes.items().values().removeIf(index -> index.table().equals(name));
    }

    private void dropKeyspace(CqlCursor in) {
        in.accept("if", "exists");
        String name = in.name("a keyspace").name();
        in.expectEnd();
        keyspaces.remove(name);
        for (Shelf<?> shelf : List.of(types, tables, indexes, views)) {
            shelf.items().keySet().removeIf(item -> name.equals(item.keyspace()));
        }
    }

    private void defineKeyspace(CqlCursor in, boolean create) {
        boolean guarded = create ? in.accept("if", "not", "exists") : in.accept("if", "exists");
        Identifier name = in.name("a keyspace");
        QualifiedName.checkStorable(name.name(), LONGEST_KEYSPACE, name.span());
        in.expect("with");
        Schema.Keyspace old = keyspaces.get(name.name());
        Map<String, String> replication = create || old == null ? Map.of() : old.replication();
        Map<String, String> options = new TreeMap<>(create || old == null ? Map.of() : old.options());
        do {
            String option = in.name("an option").name();
            in.expect("=");
            CqlTerm value = new TermParser(in).term();
            if (option.equals("replication")) {
                replication = WithClause.textMap(value);
            } else {
                options.put(option, WithClause.text(value));
            }
        } while (in.accept("and"));
        in.expectEnd();
        if (replication.containsKey("class")) {
            if (!(create && guarded && old != null)) {
                keyspaces.put(name.name(), new Schema.Keyspace(name.name(), replication, options));
            }
        } else if (create) {
            throw CqlError.invalid("a keyspace needs `replication = {'class': ...}`", name.span());
        }
    }

    QualifiedName name(CqlCursor in, String what) {
        return QualifiedName.read(in, what, keyspace);
    }

    List<View> viewsOf(TableName base) {
        return views.items().values().stream()
                .filter(view -> view.base().equals(base))
                .toList();
    }
}
