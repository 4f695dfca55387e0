package cqm.design.optimize;

import cqm.design.cost.ReadCost;
import cqm.design.layout.TableDesign;
import cqm.design.size.Figures;
import cqm.design.size.StoredSize;

/**
 * What a storage-attached index adds to a read, in microseconds. The figures are fitted to reads on a sandbox, of tables
 * with 2,000 to 200,000 rows. {@code scripts/benchmark index} measures each on one such table.
 */
final class IndexPrices {
    /** On each node that is asked. */
    private static final double SEARCH = 160;

    /** Each partition with a match is a read of its own. */
    private static final double PARTITION = 23;

    private static final double MATCH = 6;

    /** A match is reached by passing over the rows before it in its block of the data file. */
    private static final double ROW_SKIPPED = 0.14;

    private static final double BLOCK_BYTES = 65_536;

    /** Looking for one index's row in another. */
    private static final double CANDIDATE = 5;

    /** A range merges the lists of all its leaves, however few rows the other conditions leave. */
    private static final double LEAF_OPENED = 10;

    /** Each candidate moves every one of those lists on. */
    private static final double LEAF_ADVANCED = 0.4;

    private static final double LEAF_ENTRIES = 1_024;

    private IndexPrices() {}

    /**
     * @param nodes how many it asks
     * @param matchShare of the rows estimated, those taken to match
     * @param rangeShare of the entries estimated, those taken to lie in its range
     */
    static double of(ReadCost.Part part, int nodes, double matchShare, double rangeShare) {
        TableDesign table = part.read().table();
        double matches = Prices.typical(part.rows()) * matchShare;
        double partitions = Math.min(Prices.typical(part.partitions()), Math.max(1, matches));
        double rows = Prices.typical(table.size().rows());
        double blockRows =
                BLOCK_BYTES / StoredSize.of(table.shape()).row().largest().atLeast();
        double skipped = Math.min(matches * Math.min(rows, blockRows) / 2, partitions * rows);

        double candidates = part.index().candidates().after(Figures.YEAR);
        double leaves = part.index().rangeEntries().after(Figures.YEAR) * rangeShare / LEAF_ENTRIES;
        double search = nodes * SEARCH
                + candidates * CANDIDATE
                + leaves * (LEAF_OPENED + LEAF_ADVANCED * Math.min(candidates, LEAF_ENTRIES));
        return Prices.typical(part.requests()) * search
                + partitions * PARTITION
                + matches * MATCH
                + skipped * ROW_SKIPPED;
    }

    /** The least for so many matches. */
    static double least(double matches) {
        return SEARCH + matches * MATCH;
    }
}
