package cqm.design.optimize;

import cqm.design.Design;
import cqm.design.cost.ReadCost;
import cqm.design.cost.WriteCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.WritePlan;
import cqm.model.Model;
import cqm.text.Name;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Prices designs of one model, remembering each plan's price, since most plans survive a change of one option. */
final class Ledger {
    /** After so many designs, the prices that none of them asked for are forgotten. */
    private static final int REMEMBERED_DESIGNS = 16;

    /** @param known whether the volumes say how much it reads */
    record ReadPrice(double micros, boolean known) {}

    record WritePrice(double micros, WriteCost cost) {}

    private final Model model;
    private IdentityHashMap<Object, Object> recent = new IdentityHashMap<>();
    private IdentityHashMap<Object, Object> older = new IdentityHashMap<>();
    private int designs;

    Ledger(Model model) {
        this.model = model;
    }

    ReadPrice price(QueryPlan plan) {
        return remembered(plan, ReadPrice.class, () -> {
            ReadCost cost = ReadCost.of(plan);
            boolean known = !cost.rowsPassed().typical().isUnknown()
                    && !cost.requests().typical().isUnknown();
            return new ReadPrice(Prices.of(plan, cost, Prices.nodes(model)), known);
        });
    }

    WritePrice price(WritePlan plan) {
        return remembered(plan, WritePrice.class, () -> {
            WriteCost cost = WriteCost.of(plan);
            return new WritePrice(Prices.of(plan, cost), cost);
        });
    }

    private <T> T remembered(Object plan, Class<T> kind, Supplier<T> price) {
        return kind.cast(recent.computeIfAbsent(plan, unseen -> Objects.requireNonNullElseGet(older.get(plan), price)));
    }

    /** A query's cost for each second of the workload. */
    double weight(QueryPlan plan) {
        return plan.query().perSecond() * price(plan).micros();
    }

    /** One run's price, by the name of each write. */
    Map<Name, Double> writePrices(Design design) {
        Map<Name, Double> prices = new HashMap<>();
        design.writes()
                .forEach(plan -> prices.put(plan.write().name(), price(plan).micros()));
        return prices;
    }

    Bill bill(Design design) {
        double reading = 0;
        for (QueryPlan plan : design.queries()) {
            reading += weight(plan);
        }
        return upkeep(design).plus(new Bill(reading, 0, 0, 0));
    }

    /** The bill without its reads. */
    Bill upkeep(Design design) {
        if (++designs % REMEMBERED_DESIGNS == 0) {
            older = recent;
            recent = new IdentityHashMap<>(older.size());
        }
        double writing = 0;
        for (WritePlan plan : design.writes()) {
            writing += plan.write().perSecond() * price(plan).micros();
        }
        double disk = 0;
        for (TableDesign table : design.tables()) {
            // Whole bytes have one sum, in any order.
            disk += Math.rint(Prices.bytes(table, model));
        }
        return new Bill(0, writing, disk, design.tables().size());
    }
}
