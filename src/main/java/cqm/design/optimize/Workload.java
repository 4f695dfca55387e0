package cqm.design.optimize;

import cqm.design.Design;
import cqm.design.Designer;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.size.TableSize;
import cqm.model.Entity;
import cqm.model.Model;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.QueryOptions.Flag;
import cqm.text.Cancellation;
import cqm.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The choices that a model leaves open, and the score of each combination. A choice of 0 leaves a query as it is. */
final class Workload {
    /** A change must save this share of its query's cost, so that a design does not churn for nothing. */
    private static final double INERTIA = 0.01;

    private static final int MOST_WITHOUT_NEIGHBOURHOODS = 100;

    /**
     * Lower is better: first the bytes over the cap, then the cost.
     *
     * @param cost infinite for a design that breaks a limit or leaves a query without a plan
     */
    record Score(double excess, double cost) implements Comparable<Score> {
        static final Score INVALID = new Score(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

        @Override
        public int compareTo(Score other) {
            return excess != other.excess ? Double.compare(excess, other.excess) : Double.compare(cost, other.cost);
        }
    }

    /** One query that may change. */
    record Choice(int position, List<Variant> variants, double inertia) {
        Query query() {
            return variants.get(0).query();
        }
    }

    private final Model model;
    private final double cap;
    private final Designer designer = new Designer();
    private final Ledger ledger;
    private final Design start;
    private final long oversized;
    private final List<Choice> choices = new ArrayList<>();
    private final List<Set<Entity>> touched;
    private final Map<Set<Entity>, Neighbourhood> neighbourhoods = new HashMap<>();

    /** @param cap bytes on all replicas; infinite for none */
    Workload(Model model, double cap) {
        this.model = model;
        this.cap = cap;
        this.ledger = new Ledger(model);
        this.start = designer.design(model);
        this.oversized = oversized(start);
        this.touched = model.queries().stream().map(Neighbourhood::entitiesOf).toList();
        Map<Entity, List<Query>> peers = new HashMap<>();
        model.queries()
                .forEach(query -> peers.computeIfAbsent(query.root(), unseen -> new ArrayList<>())
                        .add(query));
        Map<Name, QueryPlan> plans = plansOf(start);
        for (int position = 0; position < model.queries().size(); position++) {
            Query query = model.queries().get(position);
            QueryPlan plan = plans.get(query.name());
            if (plan != null && mayChange(plan)) {
                List<Variant> variants = Variants.tradeOffs(query, peers.getOrDefault(query.root(), List.of()));
                if (variants.size() > 1) {
                    choices.add(new Choice(position, variants, INERTIA * weight(plan)));
                }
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

    boolean isCapped() {
        return cap < Double.POSITIVE_INFINITY;
    }

    Ledger ledger() {
        return ledger;
    }

    Design start() {
        return start;
    }

    /** A query's cost for each second of the workload. */
    double weight(QueryPlan plan) {
        return Ledger.perSecond(plan.query().options().rate())
                * ledger.price(plan).micros();
    }

    Design design(int[] picks) {
        return designer.design(model.withQueries(queries(picks)));
    }

    private List<Query> queries(int[] picks) {
        List<Query> queries = new ArrayList<>(model.queries());
        for (int i = 0; i < picks.length; i++) {
            queries.set(
                    choices.get(i).position(),
                    choices.get(i).variants().get(picks[i]).query());
        }
        return queries;
    }

    /** A quick test, which a change that does pay is sure to pass only in a small model. */
    boolean mayPay(int[] picks, int[] next) {
        if (isCapped() || model.queries().size() <= MOST_WITHOUT_NEIGHBOURHOODS) {
            return true;
        }
        Set<Entity> entities = new HashSet<>();
        for (int i = 0; i < picks.length; i++) {
            entities.addAll(
                    picks[i] == next[i] ? Set.of() : touched.get(choices.get(i).position()));
        }
        Neighbourhood near =
                neighbourhoods.computeIfAbsent(entities, unseen -> new Neighbourhood(model, touched, entities, ledger));
        return near.cost(queries(next)) < near.cost(queries(picks));
    }

    Score score(int[] picks) {
        Cancellation.check();
        Design design = design(picks);
        if (design.problems().size() > start.problems().size()
                || design.queries().size() != start.queries().size()
                || oversized(design) > oversized) {
            return Score.INVALID;
        }
        for (int i = 0; i < design.queries().size(); i++) {
            QueryPlan plan = design.queries().get(i);
            QueryPlan was = start.queries().get(i);
            if (plan.query() != was.query()
                    && (!ledger.price(plan).known()
                            || (plan.plan().scans() && !was.plan().scans()))) {
                return Score.INVALID;
            }
        }
        Bill bill = ledger.bill(design);
        double cost = bill.total();
        for (int i = 0; i < picks.length; i++) {
            cost += picks[i] == 0 ? 0 : choices.get(i).inertia();
        }
        return new Score(Math.max(0, bill.bytes() - cap), cost);
    }

    private long oversized(Design design) {
        long count = 0;
        for (TableDesign table : design.tables()) {
            TableSize size = table.size();
            boolean passes =
                    size.bytes().largest().secondsUntil(model.settings().byteLimit()) < Double.POSITIVE_INFINITY
                            || size.rows().typical().atLeast()
                                    > model.settings().rowLimit();
            count += passes ? 1 : 0;
        }
        return count;
    }

    /** What a variant's reads would cost with a table to itself; 0 where that depends on other queries' tables. */
    double weightAlone(Variant variant, Designer scratch) {
        if (variant.chosen().stream()
                .anyMatch(option -> option instanceof QueryOptions.Use || option == Flag.USE_INDEX)) {
            return 0;
        }
        Model alone = new Model(
                model.keyspace(), model.settings(), model.domain(), List.of(variant.query()), List.of(), List.of());
        return scratch.design(alone).queries().stream()
                .mapToDouble(this::weight)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }
}
