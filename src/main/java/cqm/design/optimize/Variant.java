package cqm.design.optimize;

import cqm.design.plan.ClientStep;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.QueryOptions.Flag;
import cqm.model.QueryOptions.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A query with other options.
 *
 * @param chosen the options that it has in place of those of their kinds
 */
public record Variant(Query query, List<Option> chosen) {
    static Variant of(Query query, Predicate<Option> replaced, List<Option> chosen) {
        List<Option> options = new ArrayList<>(query.options().all());
        options.removeIf(replaced);
        options.addAll(chosen);
        boolean same = Set.copyOf(options).equals(Set.copyOf(query.options().all()));
        return new Variant(same ? query : query.with(new QueryOptions(List.copyOf(options))), chosen);
    }

    /** Whether each option does in this plan what it says, and no table is looked up in itself. */
    boolean takesEffect(ReadPlan plan) {
        Read first = plan.reads().get(0);
        return (!chosen.contains(Flag.SORT_CLIENT) || plan.steps().stream().anyMatch(ClientStep.Sort.class::isInstance))
                && (!chosen.contains(Flag.FILTER_CLIENT)
                        || first.filter().comparisons().findAny().isPresent())
                && (!chosen.contains(Flag.USE_INDEX) || !first.table().indexed().isEmpty())
                && (!chosen.contains(new QueryOptions.Lookup(query.root().root()))
                        || plan.steps().stream()
                                .noneMatch(step -> step instanceof ClientStep.Join join
                                        && join.read().table() == first.table()));
    }

    /** Whether it reads a table that another declaration gave its key. */
    boolean borrowsTable() {
        return chosen.contains(Flag.USE_INDEX) || chosen.stream().anyMatch(QueryOptions.Use.class::isInstance);
    }

    /** The options that it has and the original lacks. */
    public List<Option> added(Query original) {
        return onlyIn(query, original);
    }

    /** The original's options that it does without. */
    public List<Option> removed(Query original) {
        return onlyIn(original, query);
    }

    private static List<Option> onlyIn(Query first, Query second) {
        return first.options().all().stream()
                .filter(option -> !second.options().all().contains(option))
                .toList();
    }
}
