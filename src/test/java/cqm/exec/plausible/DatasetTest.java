package cqm.exec.plausible;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cqm.data.Effects;
import cqm.data.Facts;
import cqm.data.Instance;
import cqm.data.World;
import cqm.fixture.Dice;
import cqm.fixture.Sketch;
import cqm.model.Entity;
import cqm.model.Model;
import cqm.model.Models;
import cqm.model.Reference;
import cqm.text.Name;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DatasetTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    private static List<Instance> all(Dataset data, String entityName) {
        Entity entity = data.entities().stream()
                .filter(each -> each.name().equals(Name.of(entityName)))
                .findFirst()
                .orElseThrow();
        return IntStream.range(0, data.count(entity))
                .mapToObj(i -> data.instance(entity, i))
                .toList();
    }

    private static Stream<Object> values(List<Instance> instances, int attribute) {
        return instances.stream()
                .map(instance ->
                        instance.values().get(instance.entity().attributes().get(attribute)));
    }

    private static List<Long> frequencies(Stream<?> values) {
        return values.collect(Collectors.groupingBy(value -> value, Collectors.counting())).values().stream()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    @Test
    void everyLoadIsAValidHistoryAndItsFactsAreThoseOfThatHistory() {
        for (int seed = 0; seed < Dice.seeds(40); seed++) {
            String script = String.join("\n", new Sketch(new Dice(seed), Sketch.Style.ANY).statements());
            Model model = Models.of(script);
            Dataset data = Dataset.of(model, seed, 120, NOW);
            World world = new World(model.domain(), NOW);
            for (Entity entity : data.entities()) {
                assertThat(data.count(entity)).as(script).isPositive();
                for (int i = 0; i < data.count(entity); i++) {
                    Instance instance = data.instance(entity, i);
                    Facts facts = data.before(entity, i);
                    assertThat(world.find(entity, instance.key())).as(script).isNull();
                    assertThat(facts.find(entity, instance.key())).as(script).isNull();
                    assertThat(entity.uniques())
                            .as(script)
                            .noneMatch(unique -> Effects.repeats(world, instance, unique));
                    instance.targets().forEach((reference, key) -> {
                        assertThat(facts.find(reference.target(), key))
                                .as(script)
                                .isNotNull()
                                .isEqualTo(world.find(reference.target(), key));
                        assertThat(facts.holders(reference, key)).as(script).isEqualTo(world.holders(reference, key));
                    });
                    world.add(instance);
                }
            }
        }
    }

    @Test
    void followsCountsFanOutsAndSkew() {
        Dataset data = Dataset.of(Models.of("""
                entity Course (name text key) with count 400
                entity Student (rollno int key) with count 5k
                relate Student.courses(avg 5, max 12) m:n Course.students(max 200) as Enrolment
                """), 1, 30_400, NOW);
        List<Instance> links = all(data, "Enrolment");
        assertThat(all(data, "Course")).hasSize(400);
        assertThat(links.size()).isBetween(24_900, 25_000);
        List<Reference> ends = links.get(0).entity().references();
        assertThat(frequencies(links.stream().map(link -> link.targets().get(ends.get(0))))
                        .get(0))
                .isBetween(11L, 12L);
        assertThat(frequencies(links.stream().map(link -> link.targets().get(ends.get(1))))
                        .get(0))
                .isBetween(195L, 200L);
    }

    @Test
    void followsTheMarksOfAttributes() {
        List<Instance> orders = all(Dataset.of(Models.of("""
                entity Order (id uuid key, status text distinct 5 top 80%, note text size 300, tags set<text> elements 6, email text) with count 1M
                query stuck: select id from Order where status = 'stuck'
                """), 1, 2000, NOW), "Order");
        assertThat(frequencies(values(orders, 1)))
                .hasSize(5)
                .first()
                .satisfies(top -> assertThat(top).isBetween(1520L, 1680L));
        assertThat(values(orders, 1)).contains("stuck");
        assertThat(values(orders, 2)).allMatch(note -> ((String) note).length() == 300);
        assertThat(values(orders, 3)).allMatch(tags -> ((Set<?>) tags).size() == 6);
        assertThat(values(orders, 4)).allMatch(email -> ((String) email).matches("[a-z0-9]+@example.com"));
    }

    @Test
    void timesArriveAtTheDeclaredRate() {
        List<Instance> readings = all(Dataset.of(Models.of("""
                entity Sensor (id uuid key) with count 2
                entity Reading (at timestamp key)
                relate Sensor.readings(grows 1/min) 1:n Reading.sensor with identifying
                """), 1, 2 * 1440, NOW), "Reading");
        assertThat(values(readings, 0)
                        .map(Instant.class::cast)
                        .min(Comparator.naturalOrder())
                        .orElseThrow())
                .isBetween(NOW.minus(Duration.ofHours(24)), NOW.minus(Duration.ofHours(23)));
    }

    @Test
    void refusesAScaleBeyondItsLimit() {
        assertThatThrownBy(() -> Dataset.of(Models.of("entity A (id int key)"), 1, Dataset.LIMIT + 1, NOW))
                .hasMessageContaining("50M");
    }

    @Test
    void entitiesThatAnotherDwarfsKeepEnoughInstancesInTheirOwnProportion() {
        Dataset data = Dataset.of(Models.of("""
        entity Sensor (id uuid key) with count 10k
        entity Reading (at timestamp key) with count 5B
        entity Customer (id uuid key) with count 50k
        entity Invoice (id uuid key) with count 500k
        relate Sensor 1:n Reading with identifying
        relate Customer 1:n Invoice
        """), 1, 20_000, NOW);
        assertThat(Stream.of("Sensor", "Reading", "Customer", "Invoice")
                        .map(name -> all(data, name).size()))
                .containsExactly(35, 19_998, 125, 1_250);
    }
}
