package cqm.exec.write;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.cql.BatchKind;
import cqm.cql.Bound;
import cqm.data.Instance;
import cqm.data.StepCall;
import cqm.design.Derived;
import cqm.design.Design;
import cqm.design.plan.WritePlan;
import cqm.design.write.LoadPlans;
import cqm.exec.Store;
import cqm.exec.memory.MemoryStore;
import cqm.exec.read.ReadRunner;
import cqm.model.Attribute;
import cqm.model.Entity;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A second writer runs between the first one's compare-and-set and its batch, or between its read and that swap. */
class TwoWritersTest {
    private static final String SCRIPT = """
            entity Player (id int key assumed, game int, score int)
            query ranks: select id, score from Player where game = ? order by score
            write score: update Player set score %s
            """;

    /** Lets another writer in, once, just before a write of the given kind. */
    private record Interrupted(Store store, boolean atSwap, Deque<Runnable> others) implements Store {
        @Override
        public Iterator<List<Object>> read(Bound select) {
            return store.read(select);
        }

        @Override
        public boolean writeIf(Bound conditional) {
            yieldIf(atSwap);
            return store.writeIf(conditional);
        }

        @Override
        public void write(BatchKind kind, List<Bound> writes) {
            yieldIf(!atSwap);
            store.write(kind, writes);
        }

        @Override
        public long nextTimestamp() {
            return store.nextTimestamp();
        }

        private void yieldIf(boolean now) {
            if (now && !others.isEmpty()) {
                others.poll().run();
            }
        }
    }

    private static List<List<Object>> ranksAfterRace(String option, boolean atSwap) {
        Design design = Derived.of(SCRIPT.formatted(option)).design();
        Entity player = design.model().domain().entities().get(0);
        InstantSource clock = InstantSource.fixed(Instant.parse("2024-01-01T00:00:00Z"));
        Store store = new MemoryStore(design.schema(), clock);
        Function<Integer, List<StepCall>> scoring = score -> {
            List<Attribute> attributes = player.attributes();
            Map<Attribute, Object> values =
                    Map.of(attributes.get(0), 1, attributes.get(1), 7, attributes.get(2), score);
            return List.of(new StepCall(new Instance(player, List.of(1), values, Map.of()), List.of()));
        };
        WritePlan plan = design.writes().get(0);
        new WriteRunner(store, clock, null).run(new LoadPlans(design.tables()).of(player), scoring.apply(10));
        Runnable other = () -> new WriteRunner(store, clock, null).run(plan, scoring.apply(30));
        new WriteRunner(new Interrupted(store, atSwap, new ArrayDeque<>(List.of(other))), clock, null)
                .run(plan, scoring.apply(20));
        return new ReadRunner(store)
                .run(design.queries().get(0).plan(), List.of(7), null)
                .rows();
    }

    @Test
    void withoutAGuardTheRowForks() {
        assertThat(ranksAfterRace("", false)).containsExactly(List.of(1, 20), List.of(1, 30));
    }

    @Test
    void aWriterThatLosesTheSwapStartsAgain() {
        assertThat(ranksAfterRace("with guarded", true)).containsExactly(List.of(1, 20));
    }

    @Test
    void aBatchThatArrivesLateCannotReviveItsRow() {
        assertThat(ranksAfterRace("with guarded", false)).containsExactly(List.of(1, 30));
    }
}
