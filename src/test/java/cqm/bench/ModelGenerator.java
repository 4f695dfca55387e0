package cqm.bench;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes seeded models of any size. Entities come in small groups, each a random tree of owners, children, event
 * series and many-to-many links; queries and writes of many kinds are then drawn over them.
 */
public final class ModelGenerator {
    private static final String[] NOUNS = {
        "Account", "Shop", "Team", "Album", "Route", "Course", "Ticket", "Project", "Fleet", "Forum", "Clinic", "Depot"
    };
    private static final String[] KEY_TYPES = {"uuid", "uuid", "text", "bigint"};
    private static final String[] VALUE_TYPES = {"text", "text size 200", "int", "decimal", "boolean", "date", "double"
    };
    private static final int QUERIES_PER_ENTITY = 6;
    private static final int QUERIES_PER_WRITE = 5;
    private static final int GROUP_SIZE = 6;

    /** A series is a weak entity, identified by its parent and a time. */
    private record Kind(String name, boolean series, int values, Kind parent, Kind peer) {}

    private final Random random;
    private final List<Kind> kinds = new ArrayList<>();
    private final int queries;

    public ModelGenerator(long seed, int queries) {
        this(seed, queries, Math.max(4, queries / QUERIES_PER_ENTITY), GROUP_SIZE);
    }

    /** All entities in one tree, with three times the queries and writes on each: an edit reaches much more. */
    public static ModelGenerator connected(long seed, int queries) {
        int entities = Math.max(4, queries / (3 * QUERIES_PER_ENTITY));
        return new ModelGenerator(seed, queries, entities, entities);
    }

    private ModelGenerator(long seed, int queries, int entities, int groupSize) {
        this.random = new Random(seed);
        this.queries = queries;
        for (int i = 0; i < entities; i++) {
            List<Kind> strong = kinds.subList(i - i % groupSize, i).stream()
                    .filter(kind -> !kind.series())
                    .toList();
            Kind parent = strong.isEmpty() ? null : pick(strong);
            boolean series = parent != null && random.nextInt(3) == 0;
            Kind peer = parent == null || series || random.nextBoolean() ? null : pick(strong);
            kinds.add(new Kind(pick(NOUNS) + i, series, 2 + random.nextInt(7), parent, peer));
        }
    }

    /** The whole script; its queries are named {@code q_0}, {@code q_1} and so on, its writes {@code w_0} onwards. */
    public String script() {
        List<String> lines = new ArrayList<>(List.of("keyspace bench with replication 3"));
        kinds.forEach(kind -> declare(kind, lines));
        IntStream.range(0, queries).forEach(number -> lines.add(query(number)));
        IntStream.range(0, queries / QUERIES_PER_WRITE).forEach(number -> lines.add(write(number)));
        return String.join("\n", lines) + "\n";
    }

    /** A newly drawn query of that number: entering it replaces the one in the script. */
    public String query(int number) {
        Kind kind = pick(kinds);
        return "query q_" + number + ": " + (kind.series() ? seriesQuery(kind) : entityQuery(kind));
    }

    /** A newly drawn write of that number. */
    public String write(int number) {
        return "write w_" + number + ": " + write() + " with rate " + rate();
    }

    /** The name of some entity that has a {@code parent} role. */
    public String childEntity() {
        return pick(kinds.stream().filter(kind -> kind.parent() != null).toList())
                .name();
    }

    private void declare(Kind kind, List<String> lines) {
        String values = IntStream.range(0, kind.values())
                .mapToObj(i -> "v" + i + " " + pick(VALUE_TYPES))
                .collect(joining(", "));
        String children = "all_" + kind.name().toLowerCase(Locale.ROOT);
        if (kind.series()) {
            lines.add("entity %s (at timestamp key, amount double, %s)%s"
                    .formatted(kind.name(), values, pick("", " with ttl 90d")));
            lines.add("relate %s.%s(grows %s) 1:n %s.parent with identifying"
                    .formatted(kind.parent().name(), children, pick("1/s", "1/min", "20/day"), kind.name()));
            return;
        }
        lines.add(("entity %s (id %s key, name text, code text unique, city text distinct 900, score int,"
                        + " created timestamp, tags set<text> elements 3, %s) with count %s")
                .formatted(kind.name(), pick(KEY_TYPES), values, 2000 * fanOut(kind)));
        if (kind.parent() != null) {
            lines.add("relate %s.%s(avg 4, max %s) 1:n %s.parent"
                    .formatted(kind.parent().name(), children, pick("40", "900", "2k"), kind.name()));
        }
        if (kind.peer() != null) {
            long most = Math.max(2000, 6 * fanOut(kind) / fanOut(kind.peer()));
            lines.add("relate %s.peers(avg 3, max 30) m:n %s.linked_%s(max %s)"
                    .formatted(kind.name(), kind.peer().name(), children, most));
        }
    }

    private static long fanOut(Kind kind) {
        return kind.parent() == null ? 1 : 4 * fanOut(kind.parent());
    }

    private String seriesQuery(Kind kind) {
        String from = " from " + kind.name() + " where parent.id = ?";
        return switch (random.nextInt(4)) {
            case 0 -> "select at, " + values(kind) + from + " order by at desc limit 20";
            case 1 -> "select hour(at), avg(amount)" + from + " and at between ? and ? group by hour(at) with span 1d";
            default -> "select at, amount, " + values(kind) + from + " and at between ? and ? with span 1d";
        };
    }

    private String entityQuery(Kind kind) {
        List<String> conditions = new ArrayList<>(List.of(
                "id = ?",
                "id in (?, ?, ?)",
                "code = ?",
                "city = ? and score > ?",
                "city = ? order by created desc limit 50",
                "tags contains ? order by score desc",
                "code = ? or name = ?"));
        String items = "id, name, " + values(kind);
        if (kind.parent() != null) {
            conditions.addAll(List.of(
                    "parent.id = ?",
                    "parent.id = ? order by created desc",
                    "parent.code = ? and created > ?",
                    "parent.id = ? and name like 'a%'"));
            items += pick("", ", parent.name");
            if (kind.parent().parent() != null) {
                conditions.add("parent.parent.id = ? order by score");
            }
        }
        if (kind.peer() != null) {
            conditions.addAll(List.of("peers.id = ?", "peers.code = ? order by name"));
        }
        return "select " + items + " from " + kind.name() + " where " + pick(conditions) + " with rate " + rate();
    }

    private String write() {
        Kind kind = pick(kinds);
        if (kind.series()) {
            return "insert " + kind.name();
        }
        return switch (random.nextInt(5)) {
            case 0 -> "update " + kind.name() + " set " + pick("name", "score", "tags");
            case 1 -> "update " + kind.name() + " set " + values(kind);
            case 2 -> kind.peer() == null ? "delete " + kind.name() : "link " + kind.name() + ".peers";
            default -> "insert " + kind.name();
        };
    }

    private String values(Kind kind) {
        return IntStream.range(0, kind.values())
                .filter(i -> i == 0 || random.nextBoolean())
                .mapToObj(i -> "v" + i)
                .collect(joining(", "));
    }

    private String rate() {
        return (1 + random.nextInt(200)) + "/s";
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
