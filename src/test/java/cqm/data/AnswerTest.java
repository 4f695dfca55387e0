package cqm.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnswerTest {
    private final Stage stage = new Stage("""
            entity Device (id int key)
            entity Reading (id int key, at timestamp, value int optional) with ttl 1h
            relate Device.readings 1:n Reading.device
            query top: select id from Reading order by value desc limit 2
            query pages: select id from Reading order by value limit 1 with paged
            query current: select device.id, value from Reading group by device.id with latest at
            query best: select value from Reading group by device.id order by value desc limit 1 with latest at
            query folded: select id, collect(readings.value) as all from Device order by id
            query loads: select id, count(readings.id) from Device group by id order by id with rollup
            query fleet: select count(*) from Device with rollup
            write retire: delete Device
            query recent: select id from Reading order by id with keep 10min
            query hourly: select hour(at), count(*) from Reading group by hour(at) order by hour(at) with rollup, keep 1d
            """)
            .given("Device", "id = 1", "id = 2", "id = 3")
            .given(
                    "Reading",
                    "id = 1; device = 1; at = 2024-01-01T00:00:00Z; value = 9",
                    "id = 2; device = 1; at = 2024-01-01T00:00:00Z; value = 1",
                    "id = 3; device = 2; at = 2024-01-01T01:00:00Z; value = 5",
                    "id = 4; device = 2; at = 2024-01-01T00:30:00Z; value = 5",
                    "id = 5; device = 2; at = 2024-01-01T00:30:00Z");

    private static List<List<Object>> column(Object... values) {
        return Stream.of(values).map(Collections::singletonList).toList();
    }

    @Test
    void anyTieMayStandAtALimitButNothingElse() {
        Answer top = stage.answer("top");
        assertThat(top.accepts(column(1, 3))).isTrue();
        assertThat(top.accepts(column(1, 4))).isTrue();
        assertThat(Stream.of(column(3, 1), column(3, 4), column(1, 2), column(1, 1), column(1), column(1, 3, 4)))
                .noneMatch(top::accepts);
    }

    @Test
    void pagesHoldEveryRowOnceWithAbsentValuesLast() {
        Answer pages = stage.answer("pages");
        assertThat(pages.accepts(column(2, 4, 3, 1, 5))).isTrue();
        assertThat(Stream.of(column(2, 3, 3, 1, 5), column(5, 2, 3, 4, 1), column(2)))
                .noneMatch(pages::accepts);
    }

    @Test
    void eitherOfTwoLatestRowsIsRightButNotBoth() {
        Answer current = stage.answer("current");
        assertThat(current.accepts(List.of(List.of(2, 5), List.of(1, 9)))).isTrue();
        assertThat(current.accepts(List.of(List.of(1, 1), List.of(2, 5)))).isTrue();
        assertThat(current.accepts(List.of(List.of(1, 1), List.of(1, 9)))).isFalse();
    }

    @Test
    void theChoiceOfALatestRowDecidesWhatALimitKeeps() {
        Answer best = stage.answer("best");
        assertThat(Stream.of(column(9), column(5))).allMatch(best::accepts);
        assertThat(best.accepts(column(1))).isFalse();
    }

    @Test
    void aCollectKeepsRepeatsAndEmptyParents() {
        assertThat(stage.read("folded")).containsExactly("1, [(1), (9)]", "2, [(null), (5), (5)]", "3, null");
    }

    @Test
    void expiredReadingsStayInARollupWhenTheirDeviceIsDeleted() {
        stage.pass(Duration.ofHours(1));
        stage.write("retire", "id = 2");
        assertThat(stage.read("loads")).containsExactly("1, 2", "2, 3");
        assertThat(stage.read("fleet")).containsExactly("2");
    }

    @Test
    void keepRollupAndLatestEachHaveTheirOwnMemory() {
        stage.pass(Duration.ofMinutes(10));
        assertThat(stage.read("recent")).isEmpty();
        stage.pass(Duration.ofHours(2));
        assertThat(stage.read("top")).isEmpty();
        assertThat(stage.read("current")).hasSize(2);
        assertThat(stage.read("hourly")).containsExactly("'2024-01-01T00:00:00Z', 4", "'2024-01-01T01:00:00Z', 1");
        stage.pass(Duration.ofHours(23).minusMinutes(10));
        assertThat(stage.read("hourly")).containsExactly("'2024-01-01T01:00:00Z', 1");
    }

    @Test
    void aDeletedInstanceIsNoPartOfALatestAnswerInWhichNothingExpires() {
        Stage chain = new Stage("""
        entity Stop (id int key, at timestamp)
        entity Ticket (id int key) with ttl 1h
        relate Stop.tickets 1:n Ticket.stop
        relate Stop.next 1:1 Stop.previous
        query q: select id, next.id from Stop group by id with latest at
        write close: delete Stop
        """)
                .given("Stop", "id = 1; at = 2024-01-01T00:00:00Z", "id = 2; at = 2024-01-01T00:00:00Z; previous = 1")
                .given("Ticket", "id = 1; stop = 2");
        chain.pass(Duration.ofHours(1));
        chain.write("close", "id = 2");
        assertThat(chain.read("q")).containsExactly("1, null");
    }
}
