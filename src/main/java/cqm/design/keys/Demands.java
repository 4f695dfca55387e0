package cqm.design.keys;

import static java.util.Objects.requireNonNull;

import cqm.cql.Operator;
import cqm.cql.Values;
import cqm.design.shape.Content;
import cqm.design.shape.Joins;
import cqm.design.shape.Relocation;
import cqm.design.shape.Rows;
import cqm.design.shape.Shape;
import cqm.model.Aggregate;
import cqm.model.Collect;
import cqm.model.Condition;
import cqm.model.Entity;
import cqm.model.Node;
import cqm.model.Ordering;
import cqm.model.Parameter;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.QueryOptions.Flag;
import cqm.model.Term;
import cqm.model.Transform;
import cqm.text.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a query into access paths: one for each branch, and one for each lookup. */
public final class Demands {
    /** Who chooses the tables that a query reads. */
    public enum Tables {
        OWN,
        /** Detail rows that others keyed. */
        GIVEN,
        /** Those of a write's read, which takes instances in any order; its order only shapes a new table. */
        HELPER
    }

    private final Query query;
    private final Candidates candidates;
    private final Tables tables;
    private final Node root;
    private final List<Condition> conditions;
    private final Map<Node, List<Term>> lookedUp = new LinkedHashMap<>();
    private final Map<Node, List<Term>> counters = new LinkedHashMap<>();

    private Demands(Query query, Candidates candidates, Tables tables) {
        this.query = query;
        this.candidates = candidates;
        this.tables = tables;
        this.root = query.root().root();
        this.conditions = new ArrayList<>(Branches.conjuncts(query.where()));
    }

    public static Demand of(Query query, Candidates candidates, Tables tables) {
        return new Demands(query, candidates, tables).demand();
    }

    private Demand demand() {
        Rows rows = rows();
        List<Ordering> order = query.options().has(Flag.PAGED) ? Paging.totalOrder(query, rows) : query.orderBy();
        boolean countersAlone = readsCountersAlone(rows);
        Condition lateFilter = countersAlone ? Condition.always() : takeCounterConditions();
        List<List<Restriction>> branches = Branches.of(new Condition.All(conditions));
        boolean overlaps = branches.size() > 1
                || branches.get(0).stream()
                        .anyMatch(each -> each.isElement() && each.values().size() > 1);

        List<Term> shown = shownTerms(order, lateFilter, countersAlone);
        Grains grains =
                new Grains(query, candidates.churn(), rows, List.copyOf(lookedUp.keySet()), !counters.isEmpty());
        Shape.Grain grain = tables == Tables.GIVEN
                ? grains.given()
                : countersAlone ? Shape.Grain.COUNTER : grains.choose(shown, overlaps);
        Rows kept = grains.rows(grain);
        List<Term> identity = overlaps && (grain == Shape.Grain.DETAIL || countersAlone)
                ? Joins.leastIdentity(rows.nodes(), List.of())
                : List.of();
        List<Content> outputs = outputs(shown, identity, grain, countersAlone);
        List<Ordering> keyOrder = keyOrder(order, countersAlone);
        if (branches.size() > 1 || query.options().has(Flag.PAGED)) {
            keyOrder.forEach(ordering -> outputs.add(new Content.Value((Term) ordering.expression())));
        }

        List<Candidate> reads = new ArrayList<>();
        for (List<Restriction> branch : branches) {
            AccessPath path = new AccessPath(
                    query.name(),
                    kept,
                    branch,
                    keyOrder,
                    outputs.stream().distinct().toList(),
                    aliases());
            Folding folding = countersAlone ? new Folding(grain, root.key()) : grains.folding(grain, shown, branch);
            reads.add(candidates.of(path, query.options(), folding, axes()));
        }
        return new Demand(query, reads, lookups(), tables == Tables.HELPER ? List.of() : order, identity, lateFilter);
    }

    private List<Term> axes() {
        List<Term> axes = new ArrayList<>(query.groupBy());
        query.where().comparisons().forEach(compare -> axes.add(compare.term()));
        query.orderBy().forEach(ordering -> axes.addAll(ordering.expression().terms()));
        return axes;
    }

    private Rows rows() {
        List<Rows.Constant> only = query.options().has(Flag.SPARSE) ? takeConstants() : List.of();
        return new Rows(Joins.needed(root, query.terms()), List.of(), List.of(), only, null)
                .requiring(only.stream().map(Rows.Constant::term).toList());
    }

    private List<Rows.Constant> takeConstants() {
        List<Rows.Constant> constants = new ArrayList<>();
        for (Condition part : List.copyOf(conditions)) {
            List<Condition.Compare> compares = part.comparisons().toList();
            Term term = compares.get(0).term();
            boolean constant = Branches.of(part).size() == 1
                    && compares.stream()
                            .allMatch(each -> each.operator() == Operator.EQ
                                    && each.parameter().example() != null
                                    && each.term().equals(term));
            if (constant && !term.attribute().isCounter()) {
                conditions.remove(part);
                constants.add(new Rows.Constant(
                        term,
                        compares.stream()
                                .map(each -> constantOf(term, each.parameter()))
                                .toList()));
            }
        }
        if (constants.isEmpty()) {
            throw new Refusal("bad-option", "`sparse` needs an equality with a literal, such as status = 'pending'");
        }
        return constants;
    }

    private static Object constantOf(Term term, Parameter parameter) {
        Object value = requireNonNull(parameter.example());
        return Values.canonical(
                term.type(),
                term.transform() == Transform.Simple.LOWER ? term.transform().apply(term.attribute(), value) : value);
    }

    /** Whether the counter table of the entity answers by itself, with no other table to say which instances exist. */
    private boolean readsCountersAlone(Rows rows) {
        List<Term> terms = query.terms();
        return tables == Tables.OWN
                && terms.stream().anyMatch(term -> term.attribute().isCounter())
                && terms.stream()
                        .allMatch(term -> root.key().contains(term)
                                || (term.node() == root && term.attribute().isCounter()))
                && query.items().stream().allMatch(item -> item.expression() instanceof Term)
                && query.options().all().stream()
                        .noneMatch(option -> option instanceof QueryOptions.Keep
                                || option instanceof QueryOptions.Shards
                                || option instanceof QueryOptions.Bucket)
                && query.groupBy().isEmpty()
                && rows.only().isEmpty();
    }

    private Condition takeCounterConditions() {
        List<Condition> late = conditions.stream()
                .filter(part -> part.comparisons()
                        .anyMatch(each -> each.term().attribute().isCounter()))
                .toList();
        conditions.removeAll(late);
        return new Condition.All(late);
    }

    /** The terms that the client needs of each row, with a key standing in for whatever a lookup fetches. */
    private List<Term> shownTerms(List<Ordering> order, Condition lateFilter, boolean countersAlone) {
        Set<Term> wanted = new LinkedHashSet<>();
        query.items().stream()
                .map(Query.Item::expression)
                .filter(Term.class::isInstance)
                .forEach(term -> wanted.add((Term) term));
        wanted.addAll(query.groupBy());
        lateFilter.comparisons().forEach(compare -> wanted.add(compare.term()));
        Set<Term> pinned = new HashSet<>();
        order.forEach(ordering -> pinned.addAll(ordering.expression().terms()));
        conditions.forEach(part -> part.comparisons().forEach(compare -> pinned.add(compare.term())));
        Stream.ofNullable(query.options().latest()).forEach(time -> {
            wanted.add(time);
            pinned.add(time);
        });
        boolean clientOrders = keyOrder(order, countersAlone).isEmpty();
        order.stream()
                .filter(ordering -> clientOrders && ordering.expression() instanceof Term)
                .forEach(ordering -> wanted.add((Term) ordering.expression()));
        query.aggregates().stream()
                .flatMap(aggregate -> aggregate.terms().stream())
                .filter(term -> term.attribute().isCounter())
                .forEach(wanted::add);

        Set<Term> shown = new LinkedHashSet<>();
        for (Term term : wanted) {
            boolean counter = term.attribute().isCounter() && !countersAlone;
            Node lookup = counter ? term.node() : pinned.contains(term) || countersAlone ? null : lookupFor(term);
            if (lookup == null) {
                shown.add(term);
            } else {
                (counter ? counters : lookedUp)
                        .computeIfAbsent(lookup, node -> new ArrayList<>())
                        .add(term);
                shown.addAll(lookup.key());
            }
        }
        return List.copyOf(shown);
    }

    /** The nearest node named by {@code lookup} from which the term is to-one, unless the term is part of a key. */
    private @Nullable Node lookupFor(Term term) {
        List<Node> asked = tables == Tables.GIVEN ? List.of() : query.options().lookups();
        for (Node node = term.node(); !asked.isEmpty(); node = node.parent()) {
            if (asked.contains(node)) {
                Term plain = term.plain();
                return asked.stream().anyMatch(other -> other.key().contains(plain)) ? null : node;
            }
            if (node.isRoot() || node.step().isToMany()) {
                break;
            }
        }
        return null;
    }

    /** The order that a key can give: one of stored terms that are the same for all the rows of a group. */
    private List<Ordering> keyOrder(List<Ordering> order, boolean countersAlone) {
        boolean grouped = !query.groupBy().isEmpty()
                || !query.aggregates().isEmpty()
                || query.options().latest() != null;
        boolean stored = order.stream()
                .allMatch(ordering -> ordering.expression() instanceof Term term
                        && (countersAlone || !term.attribute().isCounter())
                        && (!grouped || query.groupBy().contains(term)));
        return stored ? order : List.of();
    }

    private List<Content> outputs(List<Term> shown, List<Term> identity, Shape.Grain grain, boolean countersAlone) {
        List<Content> outputs = new ArrayList<>();
        Stream.concat(shown.stream(), identity.stream()).forEach(term -> outputs.add(new Content.Value(term)));
        collects().forEach(collect -> outputs.add(collected(collect)));
        if (countersAlone) {
            outputs.addAll(existence(query.root()));
        } else if (grain.holdsTotals()) {
            Totals.toStore(query.aggregates())
                    .forEach(total -> outputs.add(new Content.Total(total, grain == Shape.Grain.COUNTER)));
        } else {
            query.aggregates().stream()
                    .flatMap(aggregate -> aggregate.terms().stream())
                    .filter(term -> !term.attribute().isCounter())
                    .forEach(term -> outputs.add(new Content.Value(term)));
        }
        return outputs;
    }

    /** A counter row cannot be deleted and used again, so a count says whether its instance exists. */
    private List<Content> existence(Entity entity) {
        return candidates.churn().deleted().contains(entity)
                ? List.of(new Content.Total(Aggregate.COUNT_ROWS, true))
                : List.of();
    }

    private List<Collect> collects() {
        return query.items().stream()
                .flatMap(item -> item.expression() instanceof Collect collect ? Stream.of(collect) : Stream.empty())
                .toList();
    }

    private Map<Collect, String> aliases() {
        Map<Collect, String> aliases = new HashMap<>();
        for (Query.Item item : query.items()) {
            if (item.expression() instanceof Collect collect && item.alias() != null) {
                aliases.putIfAbsent(collect, item.alias().folded());
            }
        }
        return aliases;
    }

    public static Content.Collected collected(Collect collect) {
        Rows children = Rows.of(Joins.needed(collect.fold(), collect.terms()));
        for (Term term : collect.terms()) {
            if (term.attribute().isCounter() || !children.expiringAlong(term).isEmpty()) {
                throw new Refusal(
                        "unsupported",
                        "`" + term + "` cannot be collected: it "
                                + (term.attribute().isCounter()
                                        ? "is a counter"
                                        : "expires apart from the rest of its entry"));
            }
        }
        return Content.Collected.of(collect);
    }

    private List<Demand.Lookup> lookups() {
        List<Demand.Lookup> lookups = new ArrayList<>();
        lookedUp.forEach((node, terms) -> lookups.add(lookup(node, terms, false)));
        counters.forEach((node, terms) -> lookups.add(lookup(node, terms, true)));
        return lookups;
    }

    private Demand.Lookup lookup(Node node, List<Term> terms, boolean ofCounters) {
        Entity entity = node.entity();
        List<Restriction> byKey = entity.key().stream()
                .map(key -> Restriction.matching(key, key.from(node)))
                .toList();
        List<Content> outputs = new ArrayList<>();
        Relocation.toTable(node).of(terms).forEach(term -> outputs.add(new Content.Value(term)));
        if (ofCounters && terms.get(0).mayBeAbsent()) {
            outputs.addAll(existence(entity));
        }
        AccessPath path =
                new AccessPath(query.name(), Rows.of(List.of(entity.root())), byKey, List.of(), outputs, Map.of());
        Folding folding = ofCounters ? new Folding(Shape.Grain.COUNTER, entity.key()) : Folding.DETAIL;
        return new Demand.Lookup(node, candidates.of(path, QueryOptions.NONE, folding, List.of()));
    }
}
