package cqm.design.optimize;

import static java.util.stream.Collectors.joining;

import cqm.design.plan.ClientStep;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.QueryOptions.Flag;
import cqm.model.QueryOptions.Option;
import cqm.model.Term;
import cqm.syntax.parse.Lexer;
import cqm.text.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

    /** The options that it has and the other query lacks, as they are written. */
    public List<String> beyond(Query other) {
        return onlyIn(query, other);
    }

    /** The other query's options that it does without. */
    public List<String> without(Query other) {
        return onlyIn(other, query);
    }

    private static List<String> onlyIn(Query first, Query second) {
        return first.options().all().stream()
                .filter(option -> !second.options().all().contains(option))
                .map(Variant::spelled)
                .toList();
    }

    /** For the kinds of option that variants differ in. */
    public static String spelled(Option option) {
        if (option instanceof QueryOptions.Lookup lookup) {
            return "lookup "
                    + (lookup.node().isRoot()
                            ? spelled(lookup.node().entity().name())
                            : spelled(lookup.node().roles()));
        }
        if (option instanceof QueryOptions.Use use) {
            return "use " + spelled(use.table());
        }
        if (option instanceof QueryOptions.Partition partition) {
            return partition.terms().stream().map(Variant::spelled).collect(joining(", ", "partition (", ")"));
        }
        if (option instanceof QueryOptions.Bucket bucket) {
            return "bucket " + bucket.interval().spelling();
        }
        return option instanceof QueryOptions.Shards shards
                ? "shards " + shards.count()
                : ((Flag) option).name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** For a term that {@link #canSpell} accepts. */
    private static String spelled(Term term) {
        List<Name> path = new ArrayList<>(term.node().roles());
        if (term.node().entity().isLink() && !term.node().isRoot()) {
            path.add(term.attribute().owner());
        }
        path.add(term.attribute().name());
        return term.isPlain() ? spelled(path) : term.transform().label() + "(" + spelled(path) + ")";
    }

    /** An attribute of a to-one relationship is written along a role that its term does not record. */
    static boolean canSpell(Term term) {
        return term.attribute().owner().equals(term.node().entity().name());
    }

    private static String spelled(Name name) {
        return Lexer.spell(name.text());
    }

    private static String spelled(List<Name> roles) {
        return roles.stream().map(Variant::spelled).collect(joining("."));
    }
}
