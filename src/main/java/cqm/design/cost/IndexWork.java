package cqm.design.cost;

import cqm.design.size.Estimate;

/**
 * What the indexes do for one select, besides fetching the rows that match.
 *
 * @param candidates the rows that the most selective of several indexes proposes, and the others are searched for
 * @param rangeEntries the rows of the whole table that lie in an indexed range; all of them if it has no span
 */
public record IndexWork(Estimate candidates, Estimate rangeEntries) {
    static final IndexWork NONE = new IndexWork(Estimate.of(0), Estimate.of(0));

    public boolean isKnown() {
        return !candidates.isUnknown() && !rangeEntries.isUnknown();
    }
}
