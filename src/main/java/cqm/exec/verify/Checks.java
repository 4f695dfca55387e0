package cqm.exec.verify;

import cqm.cql.TableName;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.Read;
import cqm.design.plan.WritePlan;
import cqm.model.Entity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/** The queries of a round, and the choice of those to compare after an event. */
final class Checks {
    /** After an event, at most this many queries are compared. */
    private static final int PER_EVENT = 12;

    private final List<QueryCheck> all = new ArrayList<>();
    private final Map<Entity, List<QueryCheck>> byEntity = new HashMap<>();
    private final Map<TableName, List<QueryCheck>> byTable = new HashMap<>();
    private final Random random;

    Checks(List<QueryPlan> queries, Function<QueryPlan, QueryCheck> checker, Random random) {
        this.random = random;
        for (QueryPlan plan : queries) {
            QueryCheck check = checker.apply(plan);
            all.add(check);
            check.entities()
                    .forEach(entity -> byEntity.computeIfAbsent(entity, first -> new ArrayList<>())
                            .add(check));
            for (Read read : plan.plan().allReads()) {
                byTable.computeIfAbsent(read.table().table().name(), first -> new ArrayList<>())
                        .add(check);
            }
        }
    }

    List<QueryCheck> all() {
        return all;
    }

    /** Some that name what a write does, or read a table that it touches. */
    List<QueryCheck> after(WritePlan plan) {
        Set<QueryCheck> concerned = new LinkedHashSet<>();
        plan.write().steps().forEach(step -> concerned.addAll(byEntity.getOrDefault(step.entity(), List.of())));
        plan.tables()
                .forEach(table ->
                        concerned.addAll(byTable.getOrDefault(table.table().name(), List.of())));
        return some(concerned);
    }

    /** Some that name an entity whose instances are about to end, and in the places left any others, since time passes for all. */
    List<QueryCheck> afterEndOf(Entity entity) {
        Set<QueryCheck> chosen = new LinkedHashSet<>(some(byEntity.getOrDefault(entity, List.of())));
        while (chosen.size() < Math.min(PER_EVENT, all.size())) {
            chosen.add(all.get(random.nextInt(all.size())));
        }
        return List.copyOf(chosen);
    }

    private List<QueryCheck> some(Collection<QueryCheck> concerned) {
        List<QueryCheck> some = new ArrayList<>(concerned);
        Collections.shuffle(some, random);
        return some.subList(0, Math.min(some.size(), PER_EVENT));
    }
}
