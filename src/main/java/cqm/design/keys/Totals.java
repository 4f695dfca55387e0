package cqm.design.keys;

import cqm.design.change.WriteHabits;
import cqm.design.shape.Content;
import cqm.model.Aggregate;
import cqm.model.Entity;
import cqm.model.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The running totals from which aggregates are computed. */
public final class Totals {
    private Totals() {}

    /** The count of rows is always kept: it tells an emptied group from one whose sum is zero. */
    public static List<Aggregate> toStore(List<Aggregate> aggregates) {
        Set<Aggregate> totals = new LinkedHashSet<>(List.of(Aggregate.COUNT_ROWS));
        for (Aggregate aggregate : aggregates) {
            switch (aggregate.kind()) {
                case COUNT -> totals.add(countOf(aggregate));
                case SUM, AVG -> totals.addAll(List.of(countOf(aggregate), sumOf(aggregate)));
                case MIN, MAX -> totals.add(aggregate);
            }
        }
        return List.copyOf(totals);
    }

    /** A counter row cannot be deleted and used again, so a count says whether its instance exists. */
    static List<Content> existence(Entity entity, WriteHabits habits) {
        return habits.delete(entity) ? List.of(new Content.Total(Aggregate.COUNT_ROWS, true)) : List.of();
    }

    /** The count of the values that an aggregate sees. */
    public static Aggregate countOf(Aggregate aggregate) {
        Term term = aggregate.term();
        return term == null || !term.mayBeAbsent() ? Aggregate.COUNT_ROWS : new Aggregate(Aggregate.Kind.COUNT, term);
    }

    public static Aggregate sumOf(Aggregate aggregate) {
        return new Aggregate(Aggregate.Kind.SUM, aggregate.term());
    }
}
