package cqm.exec.sample;

import static java.util.stream.Collectors.joining;

import cqm.cql.Operator;
import cqm.cql.Values;
import cqm.data.Conditions;
import cqm.data.Examples;
import cqm.data.Join;
import cqm.data.Row;
import cqm.model.Condition;
import cqm.model.Query;
import cqm.model.Term;
import cqm.text.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The values that a condition is tried with: those typed, and for the rest some that find a few sample rows. */
public final class SampleParameters {
    private SampleParameters() {}

    public static List<Object> of(Playground playground, Query query, Typed typed) {
        Map<Integer, Object> fixed = Examples.constants(query);
        typed.complete(fixed, query.parameters());
        return complete(playground, query, fixed);
    }

    /** Of the values that suit each row in turn, those that find the most rows. Literals are preferred. */
    static List<Object> complete(Playground playground, Query query, Map<Integer, Object> fixed) {
        List<Row> rows = new Join(query).rows(playground.world());
        List<Object> best = aimedAt(Row.EMPTY, rows, playground, query, fixed, true);
        boolean allLiteral =
                query.parameters().stream().allMatch(each -> each.example() != null || fixed.containsKey(each.index()));
        long most = allLiteral ? found(rows, query, best) : 0;
        for (Row aim : most > 0 ? List.<Row>of() : rows.subList(0, Math.min(rows.size(), 100))) {
            List<Object> values = aimedAt(aim, rows, playground, query, fixed, false);
            // More than a screenful teaches no more than a few.
            long found = Math.min(found(rows, query, values), 4);
            if (found > most) {
                most = found;
                best = values;
            }
        }
        return best;
    }

    private static long found(List<Row> rows, Query query, List<Object> values) {
        return rows.stream()
                .filter(row -> Conditions.hold(query.where(), row::get, values))
                .count();
    }

    private static List<Object> aimedAt(
            Row aim, List<Row> rows, Playground playground, Query query, Map<Integer, Object> fixed, boolean literal) {
        Map<Integer, Object> values = new TreeMap<>(fixed);
        Map<Term, Integer> equalities = new HashMap<>();
        for (Condition.Compare compare : query.where().comparisons().toList()) {
            Term term = compare.term();
            boolean contains = compare.operator() == Operator.CONTAINS;

            Object unseen = term.valueOf(
                    playground.dataset().newcomer(term.node().entity(), 0).get(term.attribute()));
            List<Object> seen = Stream.concat(
                            Stream.concat(Stream.of(aim), rows.stream()).map(row -> row.get(term)), Stream.of(unseen))
                    .filter(Objects::nonNull)
                    .<Object>flatMap(value -> contains ? Conditions.elements(value).stream() : Stream.of(value))
                    .distinct()
                    .toList();
            Object example = literal ? compare.parameter().example() : null;
            int repeat = compare.operator().isRange() ? 0 : equalities.merge(term, 1, Integer::sum) - 1;
            values.computeIfAbsent(
                    compare.parameter().index(), first -> example != null ? example : choose(compare, seen, repeat));
        }
        return List.copyOf(values.values());
    }

    /** @param seen the term's values, the aim's first; a range leaves out the lowest third of them, or the highest fifth */
    private static Object choose(Condition.Compare compare, List<Object> seen, int repeat) {
        if (seen.isEmpty()) {
            throw new Refusal("usage", "the sample has no value for `" + compare + "`; type one");
        }
        if (!compare.operator().isRange()) {
            return seen.get(repeat % seen.size());
        }
        List<Object> sorted =
                seen.stream().sorted(Values.order(compare.term().type())).toList();
        return switch (compare.operator()) {
            case GT, GE -> sorted.get(sorted.size() / 3);
            case LT, LE -> sorted.get(sorted.size() - 1 - sorted.size() / 5);
            default ->
                ((String) seen.get(0))
                        .codePoints()
                        .limit(1)
                        .mapToObj(Character::toString)
                        .collect(joining());
        };
    }
}
