package cqm.exec;

import static java.util.Objects.requireNonNull;

import cqm.cql.Values;
import cqm.data.Numbers;
import cqm.model.Aggregate;
import cqm.model.Term;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Running totals, as the client keeps them and as tables store them. */
public final class Sums {
    private Sums() {}

    /** The value of a running total once it has seen one more; null is a total that has seen none. */
    public static @Nullable Object combine(Aggregate total, @Nullable Object soFar, @Nullable Object more) {
        if (more == null) {
            return soFar;
        }
        return switch (total.kind()) {
            case COUNT -> (soFar == null ? 0 : (Long) soFar) + (Long) more;
            case SUM, AVG -> Numbers.decimal(soFar).add(Numbers.decimal(more));
            case MIN -> soFar == null || Values.compare(total.type(), more, soFar) < 0 ? more : soFar;
            case MAX -> soFar == null || Values.compare(total.type(), more, soFar) > 0 ? more : soFar;
        };
    }

    /**
     * What one row of the join brings to a running total. A term has a count of its own only where its query may find it
     * absent, whatever the term looks like from the table's root.
     */
    public static @Nullable Object contribution(Aggregate total, Function<Term, @Nullable Object> row) {
        Term term = total.term();
        if (total.kind() == Aggregate.Kind.COUNT) {
            return term == null || Cells.isPresent(term, row.apply(term)) ? 1L : 0L;
        }
        return row.apply(requireNonNull(term));
    }
}
