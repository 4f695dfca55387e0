package cqm.exec.verify;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.design.Derived;
import cqm.design.Design;
import cqm.design.Designer;
import cqm.design.shape.Shape;
import cqm.model.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The production patterns and the examples keep the promise, and on data that puts them to work. */
class PatternsTest {
    private static final String PLATFORM = """
            entity Tenant (id uuid key, name text)
            entity Device (id uuid key, email text unique, status text, credit bigint, hits counter)
            entity Reading (at timestamp key assumed, value double) with ttl 30d
            entity Message (id bigint key snowflake, body text)
            entity Leg (number int key, amount decimal)
            relate Tenant.devices 1:n Device.tenant
            relate Device.readings 1:n Reading.device with identifying
            relate Device.messages 1:n Message.device
            relate Message.legs 1:n Leg.message with identifying
            write record: insert Reading
            write post: insert Message then insert Leg then insert Leg
            """;

    private static void assertVerifies(Design design) {
        assertThat(design.problems()).isEmpty();
        Verdict verdict = Verifier.inMemory(design, 1).run();
        assertThat(verdict.failures()).isEmpty();
        assertThat(verdict.onlyEmpty()).isEmpty();
        assertThat(verdict.neverApplied()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            LATEST  | select device.id, at, value from Reading where device.tenant.id = ? group by device.id with latest at |
            ROLLUP  | select hour(at), avg(value), max(value) from Reading where device.id = ? and hour(at) between ? and ? \
                      group by hour(at) with rollup, keep 1y |
            DETAIL  | select at, value from Reading where device.id = ? order by at desc with keep 1d | delete Reading where device.id = ? and at < ?
            DETAIL  | select at from Reading where device.id = ? order by at with bucket day | delete Reading where device.id = ?
            DETAIL  | select id from Device where tenant.id = ? and status = 'pending' with sparse | update Device set status if status = 'pending'
            DETAIL  | select at, value from Reading where device.tenant.id = ? order by at desc limit 2 with paged, bucket hour, shards 3 | delete Reading
            DETAIL  | select id, body from Message where device.id = ? and id < ? order by id desc limit 3 with bucket 10d | delete Message
            DETAIL  | select id from Device where lower(email) = ? | update Device set email
            DETAIL  | select id, credit from Device where tenant.id = ? order by credit desc with sort client | update Device add credit
            DETAIL  | select id, credit from Device where tenant.id = ? order by credit desc | update Device set credit with guarded
            DETAIL  | select body, device.email from Message where device.id = ? | insert Message with given (device.email)
            COUNTER | select hits from Device where id = ? | update Device add hits
            COUNTER | select count(*) from Leg where message.device.id = ? with counter | delete Message
            """)
    void aPatternVerifies(Shape.Grain grain, String query, String write) {
        Design design = new Designer()
                .design(Models.of(PLATFORM + "query q: " + query + (write == null ? "" : "\nwrite w: " + write)));
        assertVerifies(design);
        assertThat(design.queries().get(0).plan().allReads())
                .anyMatch(read -> read.table().shape().grain() == grain);
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("scripts/examples"))) {
            return files.filter(file -> file.toString().endsWith(".cqm"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleVerifies(Path example) throws IOException {
        assertVerifies(new Designer().design(Models.of(Files.readString(example))));
    }

    @Test
    void latestKeepsDetailRowsWhereTiesWouldMixInOneBranchOfAnOr() {
        Design design = Derived.of("""
                entity Event (id uuid key, at timestamp, kind boolean, site boolean, low int, high int)
                query newest: select kind, low, high from Event where id = ? or site = ? group by kind with latest at
                write record: insert Event
                """).design();
        assertThat(design.tables()).noneMatch(table -> table.shape().grain() == Shape.Grain.LATEST);
        assertVerifies(design);
    }

    @Test
    void latestIsRefusedWhereASuccessorInAOneToOneWouldTieWithItsExpiredPredecessor() {
        assertThat(Derived.of("""
        entity Desk (id uuid key, built timestamp)
        entity Badge (id uuid key, holder text, since date) with ttl 30d
        relate Desk.badge 1:1 Badge.desk
        query q: select holder, since from Badge group by desk.id with latest desk.built
        """).problem()).contains("can have the same `desk.built`, and their values would mix");
    }
}
