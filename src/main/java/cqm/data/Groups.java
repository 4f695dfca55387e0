package cqm.data;

import static java.util.Objects.requireNonNull;

import cqm.cql.Values;
import cqm.model.Aggregate;
import cqm.model.Expression;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.Term;
import cqm.model.Times;
import cqm.model.Transform;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The meaning of {@code group by}, aggregates and {@code latest}. */
final class Groups {
    private Groups() {}

    /** The candidates for each row of the answer. */
    static List<List<Row>> of(Query query, List<Row> rows, Instant now) {
        List<Aggregate> aggregates = query.aggregates();
        Term latest = query.options().latest();
        if (!query.isGrouped()) {
            return rows.stream().map(List::of).toList();
        }
        Map<List<@Nullable Object>, List<Row>> groups = new LinkedHashMap<>();
        if (query.groupBy().isEmpty()) {
            groups.put(List.of(), new ArrayList<>());
        }
        for (Row row : rows) {
            if (isKept(query, row, now)) {
                groups.computeIfAbsent(row.get(query.groupBy()), first -> new ArrayList<>())
                        .add(row);
            }
        }
        if (latest != null) {
            return groups.values().stream()
                    .map(members -> newest(members, latest))
                    .toList();
        }
        Map<Expression, Integer> columns =
                Row.columns(Stream.<Expression>concat(query.groupBy().stream(), aggregates.stream())
                        .toList());
        List<List<Row>> summaries = new ArrayList<>();
        groups.forEach((shared, members) -> {
            List<@Nullable Object> values = new ArrayList<>(shared);
            aggregates.forEach(aggregate -> values.add(compute(aggregate, members)));
            summaries.add(List.of(new Row(columns, values.toArray())));
        });
        return summaries;
    }

    /** A rollup keeps a group for a time after the end of its period. */
    private static boolean isKept(Query query, Row row, Instant now) {
        Duration keep = query.options().keep();
        if (keep != null && query.options().has(QueryOptions.Flag.ROLLUP)) {
            for (Term group : query.groupBy()) {
                if (group.transform() instanceof Transform.TimeInterval period) {
                    Object start = row.get(group);
                    return start == null
                            || now.isBefore(period.end(Times.instantOf(start)).plus(keep));
                }
            }
        }
        return true;
    }

    private static List<Row> newest(List<Row> members, Term time) {
        TreeMap<Instant, List<Row>> byTime = new TreeMap<>();
        for (Row row : members) {
            Object value = requireNonNull(row.get(time));
            Instant instant = time.isPlain() ? Times.instantOf(time.attribute(), value) : Times.instantOf(value);
            byTime.computeIfAbsent(instant, first -> new ArrayList<>()).add(row);
        }
        return byTime.lastEntry().getValue();
    }

    private static BigDecimal sum(List<Object> numbers) {
        return numbers.stream().map(Numbers::decimal).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static @Nullable Object compute(Aggregate aggregate, List<Row> members) {
        Term term = aggregate.term();
        if (term == null) {
            return (long) members.size();
        }
        List<Object> values = members.stream()
                .flatMap(row -> Stream.ofNullable(row.get(term)))
                .toList();
        if (values.isEmpty() && aggregate.kind() != Aggregate.Kind.COUNT) {
            return null;
        }
        Comparator<Object> order = Values.order(term.type());
        return switch (aggregate.kind()) {
            case COUNT -> (long) values.size();
            case SUM -> sum(values);
            case AVG -> sum(values).divide(BigDecimal.valueOf(values.size()), MathContext.DECIMAL128);
            case MIN -> Collections.min(values, order);
            case MAX -> Collections.max(values, order);
        };
    }
}
