package cqm.data;

import cqm.cql.CqlType;
import cqm.cql.Values;
import cqm.model.Collect;
import cqm.model.Expression;
import cqm.model.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts results in a form that is equal wherever their meaning is. */
final class Comparables {
    private Comparables() {}

    static List<@Nullable Object> of(List<? extends Expression> columns, List<?> row) {
        List<@Nullable Object> values = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            values.add(of(columns.get(i), row.get(i)));
        }
        return values;
    }

    /** The entries of a collect are sorted. With none it is absent, as is an empty unfrozen collection. */
    static @Nullable Object of(Expression column, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (column instanceof Collect collect) {
            List<List<@Nullable Object>> entries = new ArrayList<>();
            ((List<?>) value).forEach(entry -> entries.add(of(collect.terms(), (List<?>) entry)));
            entries.sort((one, other) -> compare(collect.terms(), one, other));
            return entries.isEmpty() ? null : entries;
        }
        CqlType type = column.type();
        return type.isMultiCell() && Conditions.elements(value).isEmpty() ? null : Values.canonical(type, value);
    }

    private static int compare(List<Term> terms, List<?> one, List<?> other) {
        int order = 0;
        for (int i = 0; order == 0 && i < terms.size(); i++) {
            order = Objects.equals(one.get(i), other.get(i))
                    ? 0
                    : Values.compare(terms.get(i).type(), one.get(i), other.get(i));
        }
        return order;
    }
}
