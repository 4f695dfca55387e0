package cqm.exec.read;

import cqm.cql.CqlType;
import cqm.data.Numbers;
import cqm.design.keys.Totals;
import cqm.design.plan.ClientStep;
import cqm.exec.Sums;
import cqm.model.Aggregate;
import cqm.model.Ordering;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The client steps that fold many rows into one. Groups keep the order in which they were first seen. */
final class Grouping {
    private Grouping() {}

    static List<Row> aggregate(ClientStep.Group step, List<Row> rows) {
        List<Aggregate> totals = Totals.toStore(step.aggregates());
        Map<List<@Nullable Object>, Row> groups = new LinkedHashMap<>();
        if (step.by().isEmpty()) {
            groups.put(List.of(), new Row());
        }
        for (Row row : rows) {
            Row group = groups.computeIfAbsent(row.identity(step.by()), unseen -> new Row());
            step.by().forEach(term -> group.put(term, row.get(term)));
            for (Aggregate total : totals) {
                Object more = step.partial() ? row.get(total) : Sums.contribution(total, row::get);
                group.put(total, Sums.combine(total, group.get(total), more));
            }
        }
        for (Row group : groups.values()) {
            List<@Nullable Object> results = new ArrayList<>();
            step.aggregates().forEach(aggregate -> results.add(result(aggregate, group)));
            for (int i = 0; i < results.size(); i++) {
                group.put(step.aggregates().get(i), results.get(i));
            }
        }
        return List.copyOf(groups.values());
    }

    private static @Nullable Object result(Aggregate aggregate, Row totals) {
        long count = Numbers.decimal(totals.get(Totals.countOf(aggregate))).longValue();
        BigDecimal sum = aggregate.type() == CqlType.Scalar.DECIMAL
                ? Numbers.decimal(totals.get(Totals.sumOf(aggregate)))
                : BigDecimal.ZERO;
        return switch (aggregate.kind()) {
            case COUNT -> count;
            case SUM -> count == 0 ? null : sum;
            case AVG -> count == 0 ? null : sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
            case MIN, MAX -> totals.get(aggregate);
        };
    }

    static List<Row> newest(ClientStep.Newest step, List<Row> rows) {
        Comparator<Row> newestFirst = Row.order(List.of(new Ordering(step.time(), true)));
        Map<List<@Nullable Object>, Row> groups = new LinkedHashMap<>();
        rows.forEach(row -> groups.merge(
                row.identity(step.by()), row, (held, next) -> newestFirst.compare(next, held) < 0 ? next : held));
        return List.copyOf(groups.values());
    }
}
