package cqm.exec.read;

import cqm.cql.Values;
import cqm.model.Collect;
import cqm.model.Expression;
import cqm.model.Ordering;
import cqm.model.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row on its way through a read plan. */
final class Row {
    private final Map<Expression, @Nullable Object> values = new HashMap<>();

    void put(Expression expression, @Nullable Object value) {
        values.put(expression, value);
    }

    /** A transform that no column holds is computed from its attribute. */
    @Nullable
    Object get(Expression expression) {
        return expression instanceof Term term && !term.isPlain() && !values.containsKey(term)
                ? term.valueOf(values.get(term.plain()))
                : values.get(expression);
    }

    List<@Nullable Object> get(List<? extends Expression> expressions) {
        List<@Nullable Object> list = new ArrayList<>(expressions.size());
        expressions.forEach(expression -> list.add(get(expression)));
        return list;
    }

    /** Values that are equal whenever Cassandra would call them so. */
    List<@Nullable Object> identity(List<? extends Expression> expressions) {
        List<@Nullable Object> list = new ArrayList<>(expressions.size());
        expressions.forEach(expression -> list.add(canonical(expression, get(expression))));
        return list;
    }

    /** The entries of a collect have no order. */
    private static @Nullable Object canonical(Expression expression, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        Object canonical = Values.canonical(expression.type(), value);
        return expression instanceof Collect
                ? ((List<?>) canonical).stream().collect(Collectors.groupingBy(entry -> entry, Collectors.counting()))
                : canonical;
    }

    /** Both rows as one; null if they disagree on a key that both have. */
    @Nullable
    Row joinedWith(Row other) {
        Row joined = new Row();
        joined.values.putAll(other.values);
        joined.values.putAll(values);
        for (Expression expression : other.values.keySet()) {
            if (!Objects.equals(
                    canonical(expression, joined.get(expression)), canonical(expression, other.get(expression)))) {
                return null;
            }
        }
        return joined;
    }

    static Comparator<Row> order(List<Ordering> order) {
        return (a, b) -> {
            int result = 0;
            for (int i = 0; result == 0 && i < order.size(); i++) {
                Expression expression = order.get(i).expression();
                result = compare(order.get(i), a.get(expression), b.get(expression));
            }
            return result;
        };
    }

    /** Absent values are last in both directions. */
    private static int compare(Ordering ordering, @Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        int result = Values.compare(ordering.expression().type(), a, b);
        return ordering.descending() ? -Integer.signum(result) : result;
    }
}
