package cqm.cql.catalog;

import cqm.cql.CqlType;
import cqm.cql.CqlType.UserType;
import cqm.cql.Schema;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.CqlToken;
import cqm.cql.parse.Identifier;
import cqm.cql.parse.QualifiedName;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code CREATE}, {@code ALTER} and {@code DROP TYPE}, each from after those words. */
final class TypeStatements {
    private final Catalog catalog;
    private final CqlCursor in;

    TypeStatements(Catalog catalog, CqlCursor in) {
        this.catalog = catalog;
        this.in = in;
    }

    void create() {
        boolean guarded = in.accept("if", "not", "exists");
        QualifiedName name = catalog.name(in, "the type's name");
        Map<String, UserType.Field> fields = new LinkedHashMap<>();
        in.definitions(() -> add(fields, name.name(), false));
        in.expectEnd();
        catalog.types
                .noteCreation(
                        name.name(),
                        old -> !old.type().fields().equals(List.copyOf(fields.values())),
                        guarded,
                        name.span())
                .ifPresent(catalog.remarks::add);
        if (!guarded || !catalog.types.items().containsKey(name.name())) {
            store(name.name(), fields.values(), name.span());
        }
    }

    void alter() {
        boolean guarded = in.accept("if", "exists");
        QualifiedName written = catalog.name(in, "the type's name");
        Schema.Type old = catalog.types.find(written, guarded);
        if (old == null) {
            return;
        }
        TableName name = new TableName(old.keyspace(), old.type().name());
        Map<String, UserType.Field> fields = new LinkedHashMap<>();
        old.type().fields().forEach(field -> fields.put(field.name(), field));
        if (in.accept("add")) {
            add(fields, name, in.accept("if", "not", "exists"));
        } else if (in.accept("rename")) {
            boolean ifExists = in.accept("if", "exists");
            do {
                rename(fields, ifExists);
            } while (in.accept("and"));
        } else if (in.accept("alter")) {
            String field = existing(fields, in.name("a field")).name();
            in.expect("type");
            fields.put(field, new UserType.Field(field, fieldType(name)));
        } else {
            throw in.expected("ADD or RENAME");
        }
        in.expectEnd();
        store(name, fields.values(), written.span());
    }

    void drop(Schema.Type type) {
        TableName name = new TableName(type.keyspace(), type.type().name());
        for (Table table : catalog.tables.items().values()) {
            if (sees(table.name(), name) && table.columns().stream().anyMatch(column -> uses(column.type(), name))) {
                throw CqlError.invalid("the table " + table.name() + " still uses this type", in.whole());
            }
        }
        catalog.types.items().forEach((other, user) -> {
            if (sees(other, name) && user.type().parts().stream().anyMatch(part -> uses(part, name))) {
                throw CqlError.invalid("the type " + other + " still uses this type", in.whole());
            }
        });
        catalog.types.items().remove(name);
    }

    private void add(Map<String, UserType.Field> fields, TableName owner, boolean mayExist) {
        Identifier field = in.name("a field");
        if (fields.putIfAbsent(field.name(), new UserType.Field(field.name(), fieldType(owner))) != null && !mayExist) {
            throw CqlError.invalid("there is already a field " + field, field.span());
        }
    }

    private CqlType fieldType(TableName owner) {
        CqlToken first = in.peek();
        CqlType type = new TypeParser(catalog, in, owner.keyspace()).type();
        if (type == CqlType.Scalar.COUNTER || uses(type, owner)) {
            throw CqlError.invalid("a user type cannot hold a counter or itself", in.from(first));
        }
        if (type instanceof UserType && type.isMultiCell()) {
            throw CqlError.invalid("inside a user type this must be " + type.freeze(), in.from(first));
        }
        return type;
    }

    /** The field keeps its place, under its old key. */
    private void rename(Map<String, UserType.Field> fields, boolean ifExists) {
        Identifier from = in.name("a field");
        in.expect("to");
        Identifier to = in.name("the new name");
        if (fields.values().stream().anyMatch(field -> field.name().equals(to.name()))) {
            throw CqlError.invalid("there is already a field " + to, to.span());
        }
        if (!ifExists || fields.containsKey(from.name())) {
            fields.put(
                    from.name(),
                    new UserType.Field(to.name(), existing(fields, from).type()));
        }
    }

    private static UserType.Field existing(Map<String, UserType.Field> fields, Identifier name) {
        UserType.Field field = fields.get(name.name());
        if (field == null) {
            throw CqlError.unknown("field", "there is no field " + name, name.span(), fields.keySet());
        }
        return field;
    }

    private void store(TableName name, Collection<UserType.Field> fields, Span span) {
        UserType type = new UserType(name.name(), List.copyOf(fields), false);
        TypeParser.checkSize(type, span);
        if (!type.fitsKey() && catalog.types.items().containsKey(name)) {
            requireInNoKey(name, span);
        }
        if (catalog.types.items().put(name, new Schema.Type(name.keyspace(), type)) != null) {
            propagate(name, type);
        }
    }

    private void requireInNoKey(TableName type, Span span) {
        for (Table table : catalog.schema().tablesAndViews()) {
            if (sees(table.name(), type) && table.key().stream().anyMatch(column -> uses(column.type(), type))) {
                throw CqlError.invalid(
                        "this type is in the key of " + table.name() + ", so it cannot hold a duration", span);
            }
        }
    }

    /** Columns and fields hold their types by value, so each use of a changed type is rewritten. */
    private void propagate(TableName name, UserType type) {
        List<Schema.Type> types = new ArrayList<>(catalog.types.all());
        types.replaceAll(old -> sees(new TableName(old.keyspace(), ""), name)
                ? new Schema.Type(old.keyspace(), (UserType) replace(old.type(), type))
                : old);
        // A type is deeper than those it uses, and a new field may use one that was created later.
        types.sort(Comparator.comparingInt(each -> depth(each.type())));
        catalog.types.items().clear();
        types.forEach(each -> catalog.types
                .items()
                .put(new TableName(each.keyspace(), each.type().name()), each));
        catalog.tables.items().replaceAll((table, old) -> sees(table, name) ? replace(old, type) : old);
        catalog.views.items().replaceAll((view, old) -> sees(view, name) ? old.with(replace(old.table(), type)) : old);
    }

    private static int depth(CqlType type) {
        return 1 + type.parts().stream().mapToInt(TypeStatements::depth).max().orElse(0);
    }

    private static boolean sees(TableName user, TableName type) {
        return user.keyspace() == null
                || type.keyspace() == null
                || user.keyspace().equals(type.keyspace());
    }

    private static boolean uses(CqlType type, TableName name) {
        return (type instanceof UserType user && user.name().equals(name.name()))
                || type.parts().stream().anyMatch(part -> uses(part, name));
    }

    private static Table replace(Table table, UserType changed) {
        return table.with(table.columns().stream()
                .map(column -> column.with(replace(column.type(), changed)))
                .toList());
    }

    private static CqlType replace(CqlType type, UserType changed) {
        if (type instanceof UserType user) {
            List<UserType.Field> fields = user.name().equals(changed.name())
                    ? changed.fields()
                    : user.fields().stream()
                            .map(field -> new UserType.Field(field.name(), replace(field.type(), changed)))
                            .toList();
            return new UserType(user.name(), fields, user.frozen());
        }
        List<CqlType> parts =
                type.parts().stream().map(part -> replace(part, changed)).toList();
        if (type instanceof CqlType.ListOf list) {
            return new CqlType.ListOf(parts.get(0), list.frozen());
        }
        if (type instanceof CqlType.SetOf set) {
            return new CqlType.SetOf(parts.get(0), set.frozen());
        }
        if (type instanceof CqlType.MapOf map) {
            return new CqlType.MapOf(parts.get(0), parts.get(1), map.frozen());
        }
        if (type instanceof CqlType.Vector vector) {
            return new CqlType.Vector(parts.get(0), vector.dimensions());
        }
        return type instanceof CqlType.Tuple ? new CqlType.Tuple(parts) : type;
    }
}
