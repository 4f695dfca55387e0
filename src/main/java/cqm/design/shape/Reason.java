package cqm.design.shape;

import cqm.text.Name;

/**
 * Why a column is where it is.
 *
 * @param query the query or write that placed it
 * @param clause the words that did, such as {@code where pois.name = ?}
 * @param explanation what the rule achieves here, as a phrase
 */
public record Reason(Rule rule, Name query, String clause, String explanation) {
    public enum Rule {
        EQUALITY,
        RANGE,
        ORDER,
        GROUP,
        IDENTITY,
        PRESENCE,
        BUCKET,
        SHARD,
        STATIC,
        /** Selected, or needed for a step in the client. */
        OUTPUT,
        HAND_MADE
    }
}
