package cqm.cql.catalog;

import static java.util.Objects.requireNonNull;

import cqm.cql.Column;
import cqm.cql.CqlType;
import cqm.cql.CqlType.UserType;
import cqm.cql.Schema;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.parse.CqlError;
import cqm.text.Span;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Carries a change of a user type to the types, tables and views that use it, or refuses it for their sake. */
final class TypeChange {
    private final Catalog catalog;
    private final Span span;

    /** What is rewritten so far. The catalog gets it once all of it is known to be sound. */
    private final Map<TableName, Schema.Type> types = new LinkedHashMap<>();

    private final Map<TableName, Table> tables = new LinkedHashMap<>();

    TypeChange(Catalog catalog, Span span) {
        this.catalog = catalog;
        this.span = span;
    }

    void store(Schema.Type type) {
        TypeParser.checkSize(type.type(), span);
        types.put(type.name(), type);
        if (catalog.types.exactly(type.name()) != null) {
            rewriteTypes(type.name());
            types.values().forEach(this::rewriteTables);
        }
        types.forEach(catalog.types::put);
        tables.values().forEach(table -> catalog.update(table, Map.of()));
    }

    void drop(Schema.Type type) {
        Optional<String> user = Stream.concat(
                        tablesUsing(type).map(table -> "table " + table.name()),
                        typesUsing(type).map(other -> "type " + other.qualifiedName()))
                .findFirst();
        if (user.isPresent()) {
            throw CqlError.invalid("the " + user.get() + " still uses this type", span);
        }
        catalog.types.remove(type.name());
    }

    /** Each round rewrites the types one level further out, so the limit on nesting ends it. */
    private void rewriteTypes(TableName first) {
        for (Set<TableName> round = Set.of(first); !round.isEmpty(); ) {
            Set<TableName> next = new LinkedHashSet<>();
            for (TableName name : round) {
                Schema.Type changed = requireNonNull(types.get(name));
                typesUsing(changed).forEach(user -> {
                    types.put(user.name(), rewritten(types.getOrDefault(user.name(), user), changed.type()));
                    next.add(user.name());
                });
            }
            next.forEach(
                    name -> TypeParser.checkSize(requireNonNull(types.get(name)).type(), span));
            round = next;
        }
    }

    private static Schema.Type rewritten(Schema.Type user, UserType changed) {
        List<UserType.Field> fields = user.type().fields().stream()
                .map(field -> new UserType.Field(field.name(), UserTypes.replace(field.type(), changed)))
                .toList();
        return new Schema.Type(user.keyspace(), new UserType(user.type().name(), fields, false));
    }

    private void rewriteTables(Schema.Type changed) {
        tablesUsing(changed).forEach(stored -> {
            Table table = tables.getOrDefault(stored.name(), stored);
            tables.put(
                    table.name(),
                    table.with(table.columns().stream()
                            .map(column -> rewritten(column, table, changed.type()))
                            .toList()));
        });
    }

    private Column rewritten(Column column, Table table, UserType changed) {
        if (!UserTypes.namedIn(List.of(column.type())).contains(changed.name())) {
            return column;
        }
        CqlType type = UserTypes.replace(column.type(), changed);
        TypeParser.checkSize(type, span);
        if (!type.fitsKey() && catalog.isInKey(table, column.name())) {
            throw CqlError.invalid(
                    "this type is in the key of " + table.name() + " or its view, so it cannot hold a duration", span);
        }
        return column.with(type);
    }

    private Stream<Table> tablesUsing(Schema.Type type) {
        return catalog.tables.referringTo(type.type().name()).stream().filter(table -> sees(table.name(), type));
    }

    private Stream<Schema.Type> typesUsing(Schema.Type type) {
        return catalog.types.referringTo(type.type().name()).stream().filter(other -> sees(other.name(), type));
    }

    /** Whether the type's bare name means that type, where the user is. */
    private boolean sees(TableName user, Schema.Type type) {
        Schema.Type meant =
                catalog.types.find(new TableName(user.keyspace(), type.type().name()));
        return meant == null ? user.keyspace() == null : meant.name().equals(type.name());
    }
}
