package cqm.design.optimize;

import cqm.design.Design;
import cqm.design.cost.ReadCost;
import cqm.design.cost.WriteCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.WritePlan;
import cqm.design.size.TableSize;
import cqm.model.Model;
import cqm.model.Settings;
import cqm.model.Write;
import cqm.reuse.Lineup;
import cqm.reuse.Memo;
import cqm.text.Name;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Prices one design after another. Only the plans and tables that the one before lacked are priced anew. */
final class Ledger {
    /** @param known whether the volumes say how much it reads */
    record ReadPrice(QueryPlan plan, double micros, boolean known) {
        /** Its cost for each second of the workload. */
        double weight() {
            return plan.query().perSecond() * micros;
        }
    }

    record WritePrice(WritePlan plan, double micros, WriteCost cost) {
        double weight() {
            return plan.write().perSecond() * micros;
        }
    }

    /** @param bytes whole ones, which have one sum in any order */
    private record TablePrice(double bytes, boolean oversized) {}

    private final Lineup<QueryPlan, ReadPrice> reads = new Lineup<>();
    private final Lineup<WritePlan, WritePrice> writes = new Lineup<>();
    private final Lineup<TableDesign, TablePrice> tables = new Lineup<>();

    /** A write that is planned anew keeps most of its changes. */
    private final IdentityHashMap<Write, Memo> memos = new IdentityHashMap<>();

    List<ReadPrice> reads(Design design) {
        return priced(reads, design.queries(), plan -> {
            ReadCost cost = ReadCost.of(plan);
            boolean known = !cost.rowsPassed().typical().isUnknown()
                    && !cost.requests().typical().isUnknown()
                    && cost.parts().stream().allMatch(part -> part.index().isKnown());
            return new ReadPrice(plan, Prices.of(plan, cost, Prices.nodes(design.model())), known);
        });
    }

    Optional<ReadPrice> read(Design design, Name query) {
        return reads(design).stream()
                .filter(read -> read.plan().query().name().equals(query))
                .findFirst();
    }

    List<WritePrice> writes(Design design) {
        return priced(writes, design.writes(), plan -> {
            WriteCost cost = WriteCost.of(plan, memoOf(plan));
            return new WritePrice(plan, Prices.of(plan, cost), cost);
        });
    }

    private Memo memoOf(WritePlan plan) {
        Memo memo = memos.computeIfAbsent(plan.write(), first -> new Memo());
        memo.startRun();
        return memo;
    }

    private List<TablePrice> tables(Design design) {
        Model model = design.model();
        return priced(
                tables,
                design.tables(),
                table -> new TablePrice(
                        Math.rint(Prices.bytes(table, model)), isOversized(table.size(), model.settings())));
    }

    /** Unlike {@link TableSize#fits}, this holds nothing against a size that is unknown. */
    private static boolean isOversized(TableSize size, Settings settings) {
        return size.bytes().largest().secondsUntil(settings.byteLimit()) < Double.POSITIVE_INFINITY
                || size.rows().typical().atLeast() > settings.rowLimit();
    }

    private static <T, P> List<P> priced(Lineup<T, P> lineup, List<T> items, Function<T, P> price) {
        lineup.update(items, gone -> {}, (item, rank) -> price.apply(item));
        return lineup.members();
    }

    /** The tables with a partition over the size limits. */
    int oversized(Design design) {
        return (int) tables(design).stream().filter(TablePrice::oversized).count();
    }

    Bill bill(Design design) {
        double reading = reads(design).stream().mapToDouble(ReadPrice::weight).sum();
        return upkeep(design).plus(new Bill(reading, 0, 0, 0));
    }

    /** The bill without its reads. */
    Bill upkeep(Design design) {
        return new Bill(
                0,
                writes(design).stream().mapToDouble(WritePrice::weight).sum(),
                tables(design).stream().mapToDouble(TablePrice::bytes).sum(),
                design.tables().size());
    }
}
