package cqm.design.size;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import cqm.cluster.TestCluster;
import cqm.cql.CqlType;
import cqm.cql.Ddl;
import cqm.cql.Identifiers;
import cqm.cql.Table;
import cqm.cql.TableName;
import cqm.cql.Values;
import cqm.design.Designer;
import cqm.design.layout.TableDesign;
import cqm.design.shape.Slot;
import cqm.model.Attribute;
import cqm.model.Models;
import cqm.model.Term;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds estimated sizes against the uncompressed data files of a real node. */
class DataFileIT {
    private static final int PARTITIONS = 12;
    private static final int ROWS = 25;
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

    /** Each is a parent with children; the query makes the table. */
    enum Sample {
        NARROW("id uuid key", "at timestamp key, value double", "select value from C where p.id = ?"),
        WIDE(
                "id uuid key",
                "n int key, a text size 12, b text size 40, c bigint, d boolean, e float, f uuid, g date, h smallint",
                "select * from C where p.id = ?"),
        KEY_ONLY("id uuid key", "n int key", "select n from C where p.id = ?"),
        LONG_TEXT("id int key", "n int key, body text size 900", "select body from C where p.id = ?"),
        ONE_ROW("id int key", "n int key, name text size 15", "select name from C where p.id = ? and n = ?"),
        COMPOSITE_KEY(
                "region text key size 8, id uuid key, n int key",
                "m int key, value int",
                "select value from C where p.region = ? and p.id = ? and p.n = ? and m = ?"),
        TEXT_CLUSTERING(
                "id text key size 5",
                "day date key, room smallint key, name text key size 10, free boolean",
                "select free from C where p.id = ?"),
        STATICS(
                "id uuid key, name text size 30, about text size 400, since timestamp",
                "n int key, value int",
                "select value, p.name, p.about, p.since from C where p.id = ?"),
        SET("id uuid key", "n int key, tags set<text> size 8 elements 6", "select tags from C where p.id = ?"),
        LIST("id uuid key", "n int key, marks list<int> elements 10", "select marks from C where p.id = ?"),
        MAP("id uuid key", "n int key, scores map<int, double> elements 5", "select scores from C where p.id = ?"),
        FROZEN(
                "id uuid key",
                "n int key, tags frozen<set<text>> size 8 elements 6, spot tuple<double, double>",
                "select tags, spot from C where p.id = ?"),
        VECTOR("id uuid key", "n int key, embedding vector<float, 64>", "select embedding from C where p.id = ?"),
        TTL("id uuid key", "at timestamp key, value double", "select value from C where p.id = ?"),
        COUNTER(
                "id uuid key",
                "n int key, kind int distinct 25",
                "select kind, count(*) from C where p.id = ? group by kind with counter");

        private final String model;

        Sample(String parent, String child, String query) {
            model = "entity P (" + parent + ") with count " + PARTITIONS + "\nentity C (" + child + ")"
                    + (name().equals("TTL") ? " with ttl 30d" : "") + "\nrelate P.cs(avg " + ROWS
                    + ") 1:n C.p with identifying\nquery " + name().toLowerCase(Locale.ROOT) + "_table: " + query;
        }
    }

    private static final Map<Sample, TableDesign> TABLES = new EnumMap<>(Sample.class);
    private static String keyspace;

    @BeforeAll
    static void fillTables() {
        keyspace = TestCluster.freshKeyspace();
        for (Sample sample : Sample.values()) {
            List<TableDesign> tables =
                    new Designer().design(Models.of(sample.model)).tables();
            TableDesign table = tables.stream()
                    .filter(each -> each.table().hasCounters() == (sample == Sample.COUNTER))
                    .findFirst()
                    .orElseThrow();
            TABLES.put(sample, table);
            TableName name = new TableName(keyspace, table.name());
            TestCluster.execute(Ddl.CREATE.table(
                    new Table(name, table.table().columns(), Map.of("compression", "{'enabled': false}"))));
            for (int partition = 0; partition < PARTITIONS; partition++) {
                List<CompletionStage<AsyncResultSet>> writes = new ArrayList<>();
                for (int row = 0; row < ROWS; row++) {
                    writes.add(TestCluster.connection()
                            .submit(SimpleStatement.newInstance(write(name, table, partition, row))
                                    .setQueryTimestamp(writeTime(partition, row))));
                }
                writes.forEach(TestCluster.connection()::await);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void estimateIsWithinFivePercentOfTheDataFile(Sample sample) throws IOException {
        TableDesign table = TABLES.get(sample);
        List<Path> files = TestCluster.dataFiles(keyspace, table.name());

        assertThat(files).hasSize(1);
        double real = (double) Files.size(files.get(0));
        double estimate = table.size().totalBytes().atLeast();
        Estimate textbook = TextbookSize.of(table.shape(), table.size().rows().typical())
                .bytes()
                .times(table.size().partitions());
        System.out.printf(
                Locale.ROOT,
                "%-16s %8.0f bytes  estimate %+5.1f%%  textbook %+5.1f%%%n",
                sample,
                real,
                100 * (estimate / real - 1),
                100 * (textbook.atLeast() / real - 1));
        assertThat(estimate).isCloseTo(real, withinPercentage(5));
    }

    /**
     * Write times are spread over two weeks, as they are in a table that was not loaded in bulk. A file holds each as its
     * distance from the oldest, so that writes within one second would take half the bytes. The request carries the
     * time, since a counter update takes no {@code USING TIMESTAMP}.
     */
    private static long writeTime(int partition, int row) {
        Duration since = Duration.ofDays(14)
                .multipliedBy((long) row * PARTITIONS + partition)
                .dividedBy(ROWS * PARTITIONS);
        return START.plus(since).toEpochMilli() * 1000;
    }

    private static String write(TableName name, TableDesign table, int partition, int row) {
        Map<String, String> values = new LinkedHashMap<>();
        List<String> increments = new ArrayList<>();
        for (Slot slot : table.shape().slots()) {
            String column = Identifiers.quote(slot.name());
            if (slot.type() == CqlType.Scalar.COUNTER) {
                increments.add(column + " = " + column + " + 1");
            } else {
                Term term = slot.content().terms().get(0);
                int index = term.node().entity().name().text().equals("P") ? partition : row;
                values.put(column, Values.literal(slot.type(), value(slot.type(), term.attribute(), index)));
            }
        }
        if (!increments.isEmpty()) {
            return "UPDATE " + name + " SET " + String.join(", ", increments) + " WHERE "
                    + values.entrySet().stream()
                            .map(key -> key.getKey() + " = " + key.getValue())
                            .collect(joining(" AND "));
        }
        Duration life = table.shape().rows().longestLife();
        return "INSERT INTO " + name + " (" + String.join(", ", values.keySet()) + ") VALUES ("
                + String.join(", ", values.values()) + ")" + (life == null ? "" : " USING TTL " + life.toSeconds());
    }

    private static Object value(CqlType type, Attribute attribute, int index) {
        if (!(type instanceof CqlType.Scalar scalar)) {
            int repeats = type instanceof CqlType.Vector vector
                    ? vector.dimensions()
                    : type.isCollection() ? attribute.volume().elements().intValue() : 1;
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < repeats; i++) {
                for (CqlType part : type.parts()) {
                    items.add(value(part, attribute, index + i));
                }
            }
            return Values.assemble(type, items);
        }
        return switch (scalar) {
            case TEXT ->
                String.format(Locale.ROOT, "%0" + attribute.volume().size().intValue() + "d", index);
            case UUID -> new UUID(1, index);
            case INT -> index;
            case BIGINT -> (long) index;
            case SMALLINT -> (short) index;
            case BOOLEAN -> index % 2 == 0;
            case FLOAT -> (float) index;
            case DOUBLE -> (double) index;
            case DATE -> LocalDate.ofEpochDay(index);
            case TIMESTAMP -> START.plusSeconds(index);
            default -> throw new IllegalArgumentException("no sample has a " + scalar);
        };
    }
}
