package cqm.design.read;

import cqm.design.keys.Demand;
import cqm.design.keys.Restriction;
import cqm.design.keys.Tenancy;
import cqm.design.layout.Seat;
import cqm.design.layout.Seating;
import cqm.design.plan.ClientStep;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.design.shape.Content;
import cqm.design.shape.Relocation;
import cqm.model.Expression;
import cqm.model.Ordering;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts a query's reads together, with a step in the client for whatever Cassandra cannot do. */
public final class ReadPlanner {
    private final Seating seating;
    private final Demand demand;
    private final Query query;
    private final List<Ordering> order;
    private final boolean paged;
    private final boolean sorted;
    private final boolean interleaved;

    private ReadPlanner(Seating seating) {
        this.seating = seating;
        this.demand = seating.demand();
        this.query = demand.query();
        this.order = demand.order();
        this.paged = query.options().has(QueryOptions.Flag.PAGED);
        List<Tenancy> branches = seating.branches().stream().map(Seat::tenancy).toList();
        this.sorted = !order.isEmpty()
                && branches.stream()
                        .allMatch(each ->
                                !each.path().order().isEmpty() && each.match().sorted());
        this.interleaved = branches.size() > 1 || branches.get(0).match().isInterleaved();
    }

    public static ReadPlan plan(Seating seating) {
        return new ReadPlanner(seating).plan();
    }

    private ReadPlan plan() {
        List<ClientStep> steps = new ArrayList<>();
        if (sorted && interleaved) {
            steps.add(new ClientStep.Merge(order));
        }
        if (!demand.identity().isEmpty()) {
            steps.add(new ClientStep.Deduplicate(List.copyOf(demand.identity())));
        }
        List<ClientStep> reshaping = reshaping();
        boolean looksUpEarly = !seating.lookups().isEmpty() && lookupsShapeTheAnswer();
        seating.joins().forEach(seat -> steps.add(join(seat)));
        if (looksUpEarly) {
            seating.lookups().forEach(seat -> steps.add(join(seat)));
        }
        steps.addAll(reshaping);

        boolean limitsAtOnce = reshaping.isEmpty()
                && seating.joins().isEmpty()
                && !demand.grain().holdsTotals();
        Reads.Extras extras = new Reads.Extras(
                sorted, !order.isEmpty() && (!sorted || interleaved), limitsAtOnce ? query.limit() : null, null);
        List<Read> reads = seating.branches().stream()
                .map(seat -> reads(seat, seat.tenancy()).read(extras))
                .toList();
        if (paged) {
            steps.add(new ClientStep.Resume(order, laterPages(extras)));
        }
        boolean oneRead = !paged
                && !interleaved
                && seating.branches().get(0).tenancy().match().isSingleRead();
        if (query.limit() != null && !(oneRead && reads.get(0).select().limit() != null)) {
            steps.add(new ClientStep.Limit(query.limit()));
        }
        if (!looksUpEarly) {
            seating.lookups().forEach(seat -> steps.add(join(seat)));
        }
        return new ReadPlan(reads, List.copyOf(steps), query.outputs());
    }

    /** The steps that drop, fold or reorder rows, and so keep a limit from the server. */
    private List<ClientStep> reshaping() {
        List<ClientStep> steps = new ArrayList<>();
        if (demand.lateFilter().comparisons().findAny().isPresent()) {
            steps.add(new ClientStep.Filter(demand.lateFilter()));
        }
        Term time = query.options().latest();
        if (time != null && !isOneRowFor(query.groupBy())) {
            steps.add(new ClientStep.Newest(query.groupBy(), time));
        }
        if (time == null && query.isGrouped()) {
            steps.add(new ClientStep.Group(
                    query.groupBy(), query.aggregates(), demand.grain().holdsTotals()));
        }
        List<Expression> items = query.outputs();
        if (query.distinct() && !isOneRowFor(items)) {
            steps.add(new ClientStep.Deduplicate(items));
        }
        if (!order.isEmpty() && !sorted) {
            steps.add(new ClientStep.Sort(order));
        }
        return steps;
    }

    /** Whether no two rows that are read agree on these. */
    private boolean isOneRowFor(List<? extends Expression> terms) {
        Seat seat = seating.branches().get(0);
        Tenancy tenancy = seat.tenancy();
        Set<Expression> fixed = new HashSet<>(terms);
        tenancy.path().restrictions().stream()
                .filter(Restriction::isSingleEquality)
                .forEach(each -> fixed.add(each.term()));
        return !interleaved
                && seating.joins().isEmpty()
                && Relocation.toQuery(tenancy.anchor())
                        .ofSlots(seat.table().shape().key())
                        .stream()
                        .allMatch(slot ->
                                !(slot.content() instanceof Content.Value value) || fixed.contains(value.term()));
    }

    /** If they do not, only the rows that are returned need looking up. */
    private boolean lookupsShapeTheAnswer() {
        return query.distinct()
                || query.isGrouped()
                || demand.lateFilter().comparisons().findAny().isPresent()
                || order.stream()
                        .flatMap(ordering -> ordering.expression().terms().stream())
                        .anyMatch(term -> term.attribute().isCounter());
    }

    private static ClientStep join(Seat seat) {
        return new ClientStep.Join(
                reads(seat, seat.tenancy()).read(new Reads.Extras(false, false, null, seat.start())), seat.required());
    }

    private static Reads reads(Seat seat, Tenancy tenancy) {
        return new Reads(seat.table(), seat.directory(), tenancy);
    }

    private List<Read> laterPages(Reads.Extras extras) {
        List<Read> reads = new ArrayList<>();
        for (Seat seat : seating.branches()) {
            Resumption.Slices slices = sorted
                    ? new Resumption(
                                    seat,
                                    query.parameters().size(),
                                    seating.branches().size() == 1)
                            .slices()
                    : new Resumption.Slices(List.of(seat.tenancy()), false);
            Reads.Extras own = new Reads.Extras(
                    extras.ordered(), extras.withOrderTerms(), slices.exact() ? extras.limit() : null, null);
            slices.tenancies().forEach(tenancy -> reads.add(reads(seat, tenancy).read(own)));
        }
        return reads;
    }
}
