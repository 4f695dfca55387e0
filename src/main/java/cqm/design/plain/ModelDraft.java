package cqm.design.plain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import cqm.cql.Column;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Identifiers;
import cqm.cql.Index;
import cqm.cql.Schema;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.text.Limits;
import cqm.text.Name;
import cqm.text.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Proposes entities and queries for a plain schema: a model, in the language, that derives the same keys. */
public final class ModelDraft {
    private final Schema schema;
    private final Function<TableName, List<Index>> indexes;
    private final StringBuilder text = new StringBuilder();
    private final Map<DraftEntity, String> entities = new LinkedHashMap<>();
    /** For a column's name and type, the entity whose key it seems to hold. */
    private final Map<String, String> owners = new HashMap<>();

    private final Map<Name, Integer> queryNames = new HashMap<>();

    private ModelDraft(Schema schema) {
        this.schema = schema;
        this.indexes = schema.indexesByTable();
    }

    /** @throws Refusal if the language cannot hold a name that must be kept, or so many columns */
    public static String of(Schema schema) {
        Stream.of(
                        schema.keyspaceNames().stream(),
                        schema.keyspaces().stream().flatMap(keyspace -> keyspace.replication().keySet().stream()),
                        schema.types().stream().map(type -> type.type().name()))
                .flatMap(Function.identity())
                .filter(name -> !isQuotable(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new Refusal(
                            "bad-name",
                            "a model cannot have the name " + Identifiers.quote(name) + "; change it in the CQL");
                });
        return new ModelDraft(schema).write();
    }

    private String write() {
        group();
        schema.tablesAndViews()
                .forEach(table -> queryNames.put(Name.of(table.name().name()), 1));
        keyspace();
        if (schema.tablesAndViews().stream().anyMatch(ModelDraft::hasCapitals)) {
            text.append("# A model's tables and columns are in lower case, so those with capitals get new names.\n");
        }
        text.append("set share off\n");
        schema.types()
                .forEach(type -> declaration(
                        "type " + type.type(),
                        type.type().fields().stream()
                                .map(field -> spelled(field.name()) + " " + field.type())
                                .toList(),
                        ""));
        Map<Name, Integer> tableNames = new HashMap<>();
        entities.forEach((entity, name) -> {
            Map<String, String> attributes = entity(entity, name);
            entity.tables.forEach(
                    table -> queries(table, unique(word(table.name().name()), tableNames), name, attributes));
        });
        return text.toString();
    }

    private static boolean hasCapitals(Table table) {
        return Stream.concat(
                        Stream.of(table.name().name()), table.columns().stream().map(Column::name))
                .anyMatch(name -> name.chars().anyMatch(Character::isUpperCase));
    }

    /** Tables with short keys come first, since an entity's key is the least that identifies it. */
    private void group() {
        Map<TableName, Table> bases = new HashMap<>();
        schema.tables().forEach(table -> bases.put(table.name(), table));
        Map<String, List<Table>> byStem = new LinkedHashMap<>();
        schema.views().forEach(view -> bases.put(view.table().name(), requireNonNull(bases.get(view.base()))));
        for (Table table : schema.tablesAndViews()) {
            byStem.computeIfAbsent(DraftEntity.stem(requireNonNull(bases.get(table.name()))), stem -> new ArrayList<>())
                    .add(table);
        }
        Map<Name, Integer> names = new HashMap<>();
        byStem.forEach((stem, tables) -> {
            tables.sort(
                    Comparator.<Table>comparingInt(table -> table.key().size()).thenComparing(DraftEntity::isCopy));
            List<DraftEntity> ofStem = new ArrayList<>();
            for (Table table : tables) {
                int ttl = requireNonNull(bases.get(table.name())).defaultTtl();
                ofStem.stream()
                        .filter(entity -> entity.fits(table, ttl))
                        .findFirst()
                        .ifPresentOrElse(entity -> entity.add(table), () -> {
                            DraftEntity entity = new DraftEntity(table, ttl);
                            String name = unique(
                                    pascal(
                                            ofStem.isEmpty()
                                                    ? stem
                                                    : table.name().name()),
                                    names);
                            entity.id()
                                    .ifPresent(id -> List.of(stem + "_id", stem + "id")
                                            .forEach(column -> owners.putIfAbsent(column + " " + id.type(), name)));
                            entities.put(entity, name);
                            ofStem.add(entity);
                        });
            }
        });
    }

    private void keyspace() {
        Set<String> names = schema.keyspaceNames();
        if (names.size() > 1) {
            text.append("# A model has one keyspace. These tables came from ")
                    .append(String.join(", ", names))
                    .append(".\n");
        } else if (names.size() == 1) {
            text.append("keyspace ").append(Identifiers.quote(names.iterator().next()));
            schema.keyspaces().forEach(keyspace -> text.append(replication(keyspace.copies())));
            text.append('\n');
        }
    }

    private static String replication(Map<String, Integer> copies) {
        Integer everywhere = copies.get("replication_factor");
        if (everywhere != null || copies.isEmpty()) {
            return everywhere == null ? "" : " with replication " + everywhere;
        }
        return copies.entrySet().stream()
                .map(centre -> Identifiers.quote(centre.getKey()) + " " + centre.getValue())
                .collect(joining(", ", " with replication (", ")"));
    }

    /** Declares the entity, and gives the attribute for each column. */
    private Map<String, String> entity(DraftEntity entity, String name) {
        Map<String, String> attributes = new HashMap<>();
        Map<Name, Integer> taken = new HashMap<>();
        List<String> fields = new ArrayList<>();
        text.append('\n');
        for (Column column : entity.columns.values()) {
            String attribute = spelled(unique(column.name(), taken));
            attributes.put(column.name(), attribute);
            fields.add(attribute + " " + column.type()
                    + (entity.isKey(column) ? " key" : entity.isUnique(column) ? " unique" : ""));
            String owner = owners.get(column.name() + " " + column.type());
            if (owner != null && !owner.equals(name)) {
                text.append(
                        "# " + attribute + " may stand for a relationship: relate " + owner + " 1:n " + name + "\n");
            } else if (column.kind() == ColumnKind.STATIC) {
                text.append(
                        "# " + attribute + " was static: it belongs to an entity that the partition key identifies\n");
            }
        }
        declaration("entity " + name, fields, entity.ttl() == 0 ? "" : " with ttl " + duration(entity.ttl()));
        return attributes;
    }

    private void queries(Table table, String name, String entity, Map<String, String> attributes) {
        Function<Column, String> attribute = column -> requireNonNull(attributes.get(column.name()));
        String select = ": select " + table.columns().stream().map(attribute).collect(joining(", ")) + " from " + entity
                + "\n  where ";
        text.append("query " + name + select)
                .append(table.columns(ColumnKind.PARTITION).stream()
                        .map(column -> attribute.apply(column) + " = ?")
                        .collect(joining(" and ")));
        List<Column> clustering = table.columns(ColumnKind.CLUSTERING);
        if (!clustering.isEmpty()) {
            text.append(clustering.stream()
                    .map(column -> attribute.apply(column) + (column.descending() ? " desc" : ""))
                    .collect(joining(", ", " order by ", "")));
        }
        boolean numbered = name.length() > 1 && name.substring(1).chars().allMatch(Character::isDigit);
        text.append(numbered ? " with table " + name + "\n" : "\n");
        for (Index index : indexes.apply(table.name())) {
            Column column = table.existing(index.column());
            String test = switch (index.target()) {
                case SIMPLE -> column.type() instanceof CqlType.Vector ? null : " = ?";
                case VALUES -> " contains ?";
                case KEYS, ENTRIES, FULL -> null;
            };
            text.append(
                    test == null
                            ? "# The index on " + attribute.apply(column) + " has no query here.\n"
                            : "query " + unique(name + "_by_" + word(column.name()), queryNames) + select
                                    + attribute.apply(column) + test + " with use index\n");
        }
    }

    private void declaration(String head, List<String> fields, String tail) {
        if (fields.size() > Limits.LIST_LENGTH) {
            throw new Refusal(
                    "limit",
                    head + " would have " + fields.size() + " attributes, and a model allows " + Limits.LIST_LENGTH);
        }
        String line = head + " (" + String.join(", ", fields) + ")" + tail;
        text.append(line.length() <= 78 ? line : head + " (\n  " + String.join(",\n  ", fields) + "\n)" + tail)
                .append('\n');
    }

    private static String duration(int seconds) {
        return seconds % 86_400 == 0
                ? seconds / 86_400 + "d"
                : seconds % 3600 == 0 ? seconds / 3600 + "h" : seconds + "s";
    }

    /** The name itself, in quotes where the language needs them. */
    private static String spelled(String name) {
        String word = word(name);
        return word.equals(name) || !isQuotable(name) ? word : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A line end in a name would start a statement of its own. */
    private static boolean isQuotable(String name) {
        return !name.isBlank() && name.chars().noneMatch(c -> Character.isISOControl(c) || c == 0x2028 || c == 0x2029);
    }

    /** A name with only what the language's bare names can hold. */
    private static String word(String name) {
        StringBuilder word = new StringBuilder(Character.isLetter(name.codePointAt(0)) ? "" : "x");
        name.codePoints().map(c -> Character.isLetterOrDigit(c) ? c : '_').forEach(word::appendCodePoint);
        return word.toString();
    }

    private static String pascal(String name) {
        return Stream.of(word(name).split("_"))
                .filter(part -> !part.isEmpty())
                .map(part -> Character.toUpperCase(part.charAt(0)) + part.substring(1))
                .collect(joining());
    }

    /** @param taken each name so far, with the last number that was tried after it */
    private static String unique(String wanted, Map<Name, Integer> taken) {
        String name = wanted;
        while (taken.putIfAbsent(Name.of(name), 1) != null) {
            name = wanted + "_" + taken.merge(Name.of(wanted), 1, Integer::sum);
        }
        return name;
    }
}
