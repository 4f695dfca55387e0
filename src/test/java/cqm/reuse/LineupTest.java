package cqm.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineupTest {
    private record Member(Object item, long rank) {}

    private final Lineup<Object, Member> lineup = new Lineup<>();
    private final List<Member> left = new ArrayList<>();
    private final List<Member> entered = new ArrayList<>();

    private void update(List<Object> items) {
        List<Member> expected = new ArrayList<>(lineup.members());
        left.clear();
        entered.clear();
        lineup.update(items, left::add, (item, rank) -> {
            entered.add(new Member(item, rank));
            return new Member(item, rank);
        });
        expected.removeAll(left);
        expected.addAll(entered);
        assertThat(lineup.members()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(lineup.members()).extracting(Member::item).isEqualTo(items);
        assertThat(lineup.members()).extracting(Member::rank).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void onlyWhatChangesLeavesAndEnters() {
        update(List.of("a", "b", "c", "d"));
        update(List.of("x", "a", "y", "c", "d"));

        assertThat(left).extracting(Member::item).containsExactly("b");
        assertThat(entered).extracting(Member::item).containsExactly("x", "y");
    }

    @Test
    void ranksKeepRisingWhenOnePlaceIsSplitAgainAndAgain() {
        List<Object> items = new ArrayList<>(List.of("first", "last"));
        for (int i = 0; i < 100; i++) {
            items.add(1, new Object());
            update(items);
        }
    }

    @Test
    void itemsMayChangePlaces() {
        List<Object> items = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Collections.shuffle(items, random);
            update(items.subList(0, random.nextInt(6)));
        }
    }
}
