package cqm.design;

import cqm.text.Name;
import cqm.text.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Why a query, write or table has no plan.
 *
 * @param used the table that a query's {@code use} names
 */
public record Problem(
        Kind kind,
        Name subject,
        String code,
        String message,
        @Nullable Name used) {
    public enum Kind {
        QUERY,
        WRITE,
        TABLE
    }

    static Problem of(Kind kind, Name subject, Refusal refusal) {
        return new Problem(kind, subject, refusal.code(), refusal.getMessage(), null);
    }
}
