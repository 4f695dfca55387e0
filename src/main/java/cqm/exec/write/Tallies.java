package cqm.exec.write;

import static java.util.Objects.requireNonNull;

import cqm.cql.BatchKind;
import cqm.cql.Bound;
import cqm.cql.Statement;
import cqm.data.Numbers;
import cqm.design.plan.RowStatement;
import cqm.design.plan.TableChange;
import cqm.design.shape.Content;
import cqm.design.shape.Shape;
import cqm.design.shape.Slot;
import cqm.exec.Cells;
import cqm.exec.Store;
import cqm.exec.Sums;
import cqm.model.Aggregate;
import cqm.text.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One write's differences to the groups of a counter or rollup table. */
final class Tallies {
    /** Each failed attempt means that another writer's has succeeded. */
    private static final int MOST_ATTEMPTS = 100;

    private record Group(JoinedRow row, List<@Nullable Object> differences) {}

    private final TableChange.OfRows change;
    private final List<Slot> totals;
    private final Map<List<Object>, Group> groups = new LinkedHashMap<>();
    private final Set<List<Object>> counted = new HashSet<>();

    /** @param change any of the write's changes to the table, since they all have the same statements */
    Tallies(TableChange.OfRows change) {
        this.change = change;
        this.totals = change.impact().assigned();
    }

    /** A row that several changed instances are part of counts once. */
    void count(JoinedRow row, boolean added) {
        Shape shape = change.table().shape();
        List<Object> identity = new ArrayList<>(List.of(added, row.elements()));
        shape.rows().nodes().forEach(node -> identity.add(requireNonNull(row.at(node))));
        if (!counted.add(identity)) {
            return;
        }
        List<@Nullable Object> differences = groups.computeIfAbsent(
                        row.key(shape.key()),
                        unseen -> new Group(row, new ArrayList<>(Collections.nCopies(totals.size(), null))))
                .differences();
        for (int i = 0; i < totals.size(); i++) {
            Aggregate total = totalOf(totals.get(i));
            Object more = Sums.contribution(total, term -> Cells.ofTerm(term, row.get(term)));
            differences.set(
                    i, Sums.combine(total, differences.get(i), added || more == null ? more : takenBack(total, more)));
        }
    }

    /** A minimum or a maximum cannot be taken back; it is kept only where no row ever goes. */
    private static @Nullable Object takenBack(Aggregate total, Object contribution) {
        return switch (total.kind()) {
            case COUNT -> -(Long) contribution;
            case SUM, AVG -> Numbers.decimal(contribution).negate();
            case MIN, MAX -> null;
        };
    }

    /** A counter attribute is the sum of its one instance. */
    private static Aggregate totalOf(Slot slot) {
        return slot.content() instanceof Content.Total total
                ? total.aggregate()
                : new Aggregate(Aggregate.Kind.SUM, slot.content().terms().get(0));
    }

    /** Binds every key now, while a missing instance can still refuse the write. */
    List<Consumer<Store>> prepare(Instant now) {
        List<Consumer<Store>> sends = new ArrayList<>();
        List<Bound> increments = new ArrayList<>();
        groups.forEach((key, group) -> {
            Cells.requireKey(change.table().table(), key);
            if (change.table().shape().grain() == Shape.Grain.COUNTER) {
                List<@Nullable Object> amounts = new ArrayList<>();
                group.differences()
                        .forEach(difference ->
                                amounts.add(Numbers.decimal(difference).longValue()));
                increments.add(new Bound(change.writes().get(0).statement(), concat(amounts, key)));
            } else {
                int ttl = group.row().ttl(change.writes().get(1).life(), now);
                if (ttl >= 0) {
                    sends.add(store -> swap(store, key, group.differences(), ttl));
                }
            }
        });
        if (!increments.isEmpty()) {
            sends.add(store -> store.write(BatchKind.SEPARATE, increments));
        }
        return sends;
    }

    /** Writers of different instances meet in one group, so its totals change by compare-and-set. */
    private void swap(Store store, List<Object> key, List<@Nullable Object> differences, int ttl) {
        List<Statement> statements =
                change.writes().stream().map(RowStatement::statement).toList();
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Iterator<List<@Nullable Object>> found = store.read(new Bound(statements.get(0), concat(key, List.of())));
            List<@Nullable Object> old = found.hasNext() ? found.next() : null;
            List<@Nullable Object> next = new ArrayList<>();
            for (int i = 0; i < totals.size(); i++) {
                next.add(Sums.combine(totalOf(totals.get(i)), old == null ? null : old.get(i), differences.get(i)));
            }
            Bound swap = old == null
                    ? new Bound(statements.get(1), concat(key, next), ttl, 0)
                    : new Bound(statements.get(2), concat(concat(next, key), old), ttl, 0);
            if (store.writeIf(swap)) {
                return;
            }
        }
        throw new Refusal(
                "contention",
                "other writers kept changing one row of " + change.table().name());
    }

    private static List<@Nullable Object> concat(List<?> first, List<?> second) {
        List<@Nullable Object> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
