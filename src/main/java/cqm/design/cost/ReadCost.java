package cqm.design.cost;

import cqm.design.plan.QueryPlan;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.design.size.Spread;
import java.util.List;

/**
 * What one run of a read plan costs. Where no volume gives the share of rows in a range, all of them are counted.
 *
 * @param partitions those read, in all tables, directories and lookups included
 * @param requests statements sent; a scan or an index read asks every node but is one
 * @param roundTrips requests that must follow one another
 * @param rowsPassed rows that Cassandra reads for it
 * @param parts one for each of {@link ReadPlan#allReads}, in that order
 * @param summary for a table's heading: {@code 1 partition}, {@code 1 partition per day of range}
 */
public record ReadCost(
        Spread partitions,
        Spread requests,
        Spread roundTrips,
        Spread rowsPassed,
        Spread rowsReturned,

        List<Part> parts,
        String summary) {
    /** All runs of one select. */
    public record Part(Read read, Spread partitions, Spread requests, Spread rows, IndexWork index) {}

    public static ReadCost of(QueryPlan query) {
        return new ReadTally(query.plan(), Demand.of(query.query())).total();
    }

    /** For a plan without a query, such as a write's read. */
    public static ReadCost of(ReadPlan plan) {
        return new ReadTally(plan, Demand.UNSTATED).total();
    }
}
