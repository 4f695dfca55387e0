package cqm.design.optimize;

import static java.util.Objects.requireNonNull;

import cqm.design.Design;
import cqm.design.Designer;
import cqm.design.Problem;
import cqm.design.cost.ReadCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.size.TableSize;
import cqm.model.Entity;
import cqm.model.Model;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.QueryOptions.Flag;
import cqm.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The choices that a model leaves open, and the score of each combination. A combination is an array of picks, one for
 * each choice; a pick of 0 leaves the query as it is.
 */
final class Workload {
    /** A change must save this share of its query's cost, so that a design does not churn for nothing. */
    private static final double INERTIA = 0.01;

    /**
     * One query that may change.
     *
     * @param index its place among the picks
     * @param plan the one that it has now
     */
    record Choice(int index, QueryPlan plan, List<Variant> variants, Set<Entity> entities, double inertia) {
        Query query() {
            return plan.query();
        }
    }

    private final Model model;
    private final Neighbourhoods neighbourhoods;
    private final Design start;
    private final Set<Name> unplanned = new HashSet<>();
    private final List<Choice> choices = new ArrayList<>();
    private final Map<Name, Choice> choicesByQuery = new HashMap<>();

    /** For each part, by the picks of its own queries. */
    private final Map<Neighbourhood, Map<List<Integer>, Score>> scores = new HashMap<>();

    private final Map<Move, Double> leastWeights = new HashMap<>();
    private final Designer alone = new Designer();

    Workload(Model model) {
        this.model = model;
        this.neighbourhoods = new Neighbourhoods(model);
        this.start = whole().design(model.queries());
        start.problems().forEach(problem -> unplanned.add(problem.subject()));
        Map<Entity, List<Query>> peers = model.queries().stream().collect(Collectors.groupingBy(Query::root));
        for (QueryPlan plan : start.derived().queries()) {
            Query query = plan.query();
            List<Variant> variants =
                    mayChange(plan) ? Variants.tradeOffs(query, requireNonNull(peers.get(query.root()))) : List.of();
            if (variants.size() > 1) {
                double inertia = INERTIA * whole().ledger().weight(plan);
                Choice choice = new Choice(choices.size(), plan, variants, Neighbourhoods.entitiesOf(query), inertia);
                choices.add(choice);
                choicesByQuery.put(query.name(), choice);
            }
        }
    }

    /** Without a rate there is no telling what a slower read would cost. */
    private boolean mayChange(QueryPlan plan) {
        QueryOptions options = plan.query().options();
        return model.settings().derive()
                && options.rate() != null
                && !options.has(Flag.CRITICAL)
                && plan.table().purpose() != TableDesign.Purpose.HAND_MADE;
    }

    static Map<Name, QueryPlan> plansOf(Design design) {
        Map<Name, QueryPlan> plans = new HashMap<>();
        design.queries().forEach(plan -> plans.put(plan.query().name(), plan));
        return plans;
    }

    List<Choice> choices() {
        return choices;
    }

    Design start() {
        return start;
    }

    Neighbourhood whole() {
        return neighbourhoods.whole();
    }

    Neighbourhood around(List<Move> step) {
        return neighbourhoods.around(entitiesOf(step));
    }

    Set<Entity> entitiesOf(List<Move> step) {
        Set<Entity> entities = new LinkedHashSet<>();
        step.forEach(move -> entities.addAll(choices.get(move.choice()).entities()));
        return entities;
    }

    Variant variantOf(Move move) {
        return choices.get(move.choice()).variants().get(move.pick());
    }

    Design design(Neighbourhood part, int[] picks) {
        List<Query> queries = new ArrayList<>();
        for (Query query : part.queries()) {
            Choice choice = choicesByQuery.get(query.name());
            if (choice == null) {
                queries.add(query);
            } else if (picks[choice.index()] != Move.LEFT_OUT) {
                queries.add(choice.variants().get(picks[choice.index()]).query());
            }
        }
        return part.design(queries);
    }

    Score score(Neighbourhood part, int[] picks) {
        List<Integer> own = new ArrayList<>();
        for (Query query : part.queries()) {
            Choice choice = choicesByQuery.get(query.name());
            own.add(choice == null ? 0 : picks[choice.index()]);
        }
        return scores.computeIfAbsent(part, first -> new HashMap<>())
                .computeIfAbsent(own, unscored -> score(design(part, picks), part.ledger()));
    }

    private Score score(Design design, Ledger ledger) {
        int broken = 0;
        for (Problem problem : design.problems()) {
            broken += unplanned.contains(problem.subject()) ? 0 : 1;
        }
        double inertia = 0;
        for (QueryPlan plan : design.derived().queries()) {
            Choice choice = choicesByQuery.get(plan.query().name());
            if (choice != null && plan.query() != choice.query()) {
                boolean startsScanning =
                        plan.plan().scans() && !choice.plan().plan().scans();
                broken += startsScanning || !ledger.price(plan).known() ? 1 : 0;
                inertia += choice.inertia();
            }
        }
        int oversized = 0;
        for (TableDesign table : design.tables()) {
            oversized += isOversized(table.size()) ? 1 : 0;
        }
        Bill bill = ledger.bill(design);
        return new Score(broken, oversized, bill.bytes(), bill.total() + inertia);
    }

    /** Unlike {@link TableSize#fits}, this holds nothing against a size that is unknown. */
    private boolean isOversized(TableSize size) {
        return size.bytes().largest().secondsUntil(model.settings().byteLimit()) < Double.POSITIVE_INFINITY
                || size.rows().typical().atLeast() > model.settings().rowLimit();
    }

    /** The least that a query's reads can cost after a move, for each second of the workload. */
    double leastWeight(Move move) {
        return leastWeights.computeIfAbsent(move, unweighed -> {
            Variant variant = variantOf(move);
            QueryPlan present = choices.get(move.choice()).plan();
            return variant.borrowsTable()
                    ? present.query().perSecond()
                            * Prices.least(
                                    ReadCost.of(present), variant.chosen().contains(Flag.USE_INDEX))
                    : weightAlone(variant);
        });
    }

    /** With a table to itself. */
    private double weightAlone(Variant variant) {
        Model single = new Model(
                model.keyspace(), model.settings(), model.domain(), List.of(variant.query()), List.of(), List.of());
        List<QueryPlan> plans = alone.design(single).queries();
        return plans.isEmpty() ? Double.POSITIVE_INFINITY : new Ledger(model).weight(plans.get(0));
    }
}
