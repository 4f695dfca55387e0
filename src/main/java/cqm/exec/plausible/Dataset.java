package cqm.exec.plausible;

import static java.util.Objects.requireNonNull;

import cqm.data.Examples;
import cqm.data.Facts;
import cqm.data.Instance;
import cqm.design.Design;
import cqm.model.Attribute;
import cqm.model.Domain;
import cqm.model.Entity;
import cqm.model.Model;
import cqm.model.Reference;
import cqm.text.Refusal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plausible instances of a model. Each is computed from its number when asked for, so memory holds a few bytes for an
 * instance and not its values. Any number of threads may read it.
 */
public final class Dataset {
    /** The most instances that can be asked for. */
    public static final long LIMIT = 50_000_000;

    /**
     * What every cohort is made from.
     *
     * @param shares how many instances each entity should have
     * @param sample set for a handful of instances that people will read
     */
    record Recipe(
            long seed,
            Map<Entity, Integer> shares,
            Instant now,
            Census census,
            Examples examples,
            @Nullable SampleShape sample) {
        /** How many different values an attribute should take; null if nothing says. */
        @Nullable
        Double distinct(Attribute attribute) {
            Double declared = attribute.volume().distinct();
            Double wanted = sample == null ? null : sample.distinct().get(attribute);
            return wanted == null || (declared != null && declared < wanted) ? declared : wanted;
        }
    }

    private final Map<Entity, Cohort> cohorts = new LinkedHashMap<>();

    private Dataset(Model model, long seed, long instances, Instant now, @Nullable SampleShape sample) {
        Census census = new Census(model.domain());
        Recipe recipe = new Recipe(seed, census.scaled(instances), now, census, new Examples(model), sample);
        for (Entity entity : loadOrder(model.domain())) {
            cohorts.put(entity, new Cohort(entity, recipe, cohorts));
        }
    }

    /**
     * About so many instances in all, in the declared proportions, with the declared skew and rates of growth.
     *
     * @param now the time of the newest instances, and of every insert
     */
    public static Dataset of(Model model, long seed, long instances, Instant now) {
        if (instances < 1 || instances > LIMIT) {
            throw new Refusal("bad-scale", "the number of instances must be from 1 to 50M");
        }
        return new Dataset(model, seed, instances, now, null);
    }

    /** A handful of instances of each entity, to be read by people, which show what the tables' keys do. */
    public static Dataset sample(Design design, Instant now) {
        return new Dataset(design.model(), 1, 0, now, SampleShape.of(design.tables()));
    }

    /** How many instances the volumes come to, with a guess for those not declared. */
    public static double declaredSize(Model model) {
        return new Census(model.domain()).total();
    }

    /** Targets before their holders. Of optional references that form a cycle, one is always absent. */
    private static List<Entity> loadOrder(Domain domain) {
        Set<Entity> order = new LinkedHashSet<>();
        Set<Entity> waiting = new LinkedHashSet<>(domain.entities());
        while (!waiting.isEmpty()) {
            Entity next = waiting.stream()
                    .filter(entity -> entity.references().stream()
                            .allMatch(held -> held.target() == entity || order.contains(held.target())))
                    .findFirst()
                    .orElse(waiting.iterator().next());
            waiting.remove(next);
            order.add(next);
        }
        return List.copyOf(order);
    }

    /** The entities in the order to load them. */
    public List<Entity> entities() {
        return List.copyOf(cohorts.keySet());
    }

    public int count(Entity entity) {
        return cohort(entity).count();
    }

    /** The instance as the caller of an insert supplies it. */
    public Instance instance(Entity entity, int index) {
        return cohort(entity).instance(index, false);
    }

    /** The values of an instance that comes after all those here, and after {@code later} more. */
    public Map<Attribute, Object> newcomer(Entity entity, int later) {
        return cohort(entity).newcomer(later);
    }

    /** The instances that a load has inserted when it comes to this one. */
    public Facts before(Entity entity, int index) {
        Cohort loading = cohort(entity);
        return new Facts() {
            @Override
            public @Nullable Instance find(Entity wanted, List<Object> key) {
                Cohort cohort = cohort(wanted);
                int found = loaded(cohort) == 0 ? -1 : cohort.indexOf(key);
                return found >= 0 && found < loaded(cohort) ? cohort.stored(found) : null;
            }

            @Override
            public List<Instance> holders(Reference reference, List<Object> targetKey) {
                Cohort holders = cohort(reference.holder());
                if (loaded(holders) == 0) {
                    return List.of();
                }
                return holders.holdersOf(reference, cohort(reference.target()).indexOf(targetKey))
                        .takeWhile(holder -> holder < loaded(holders))
                        .mapToObj(holder -> holders.stored(holder))
                        .toList();
            }

            private int loaded(Cohort cohort) {
                return cohort == loading ? index : cohort.rank() < loading.rank() ? cohort.count() : 0;
            }
        };
    }

    private Cohort cohort(Entity entity) {
        return requireNonNull(cohorts.get(entity));
    }
}
