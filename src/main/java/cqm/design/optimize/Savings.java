package cqm.design.optimize;

import cqm.design.cost.ChangeCost;
import cqm.design.cost.WriteCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.Read;
import cqm.design.plan.WritePlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The most that the writes could save if a table went: its rows, the reads that find them, and their tables. */
final class Savings {
    /** By table name, in microseconds for each second of the workload. */
    private final Map<String, Double> rows = new HashMap<>();

    private final Map<String, Double> overheads = new HashMap<>();
    private final Map<String, Set<String>> helpers = new HashMap<>();

    Savings(List<Ledger.WritePrice> writes) {
        for (Ledger.WritePrice write : writes) {
            WritePlan plan = write.plan();
            double perSecond = plan.write().perSecond();
            WriteCost cost = write.cost();
            Set<String> written = new HashSet<>();
            for (ChangeCost change : cost.changes()) {
                String table = change.change().table().name();
                rows.merge(table, perSecond * Prices.of(change), Double::sum);
                written.add(table);
            }
            double overhead = perSecond * Prices.overhead(plan, cost);
            List<String> read = helpersOf(plan);
            for (String table : written) {
                overheads.merge(table, overhead, Double::sum);
                helpers.computeIfAbsent(table, first -> new TreeSet<>(Set.of(table)))
                        .addAll(read);
            }
        }
    }

    /** The tables that it reads, and that are no query's. */
    private static List<String> helpersOf(WritePlan plan) {
        return plan.fetches().stream()
                .flatMap(fetch -> Stream.ofNullable(fetch.plan()))
                .flatMap(read -> read.allReads().stream().map(Read::table))
                .filter(table -> table.purpose() != TableDesign.Purpose.QUERY)
                .map(TableDesign::name)
                .toList();
    }

    double without(TableDesign table) {
        return overheads.getOrDefault(table.name(), 0.0)
                + helpers.getOrDefault(table.name(), Set.of()).stream()
                        .mapToDouble(going -> rows.getOrDefault(going, 0.0))
                        .sum();
    }
}
