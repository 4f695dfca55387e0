package cqm.design.cost;

import cqm.model.Query;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a query says of its reads that its plan does not.
 *
 * @param span the usual width of its time range
 */
record Demand(String name, @Nullable Duration span) {
    static final Demand UNSTATED = new Demand("the query", null);

    static Demand of(Query query) {
        return new Demand(query.name().text(), query.options().span());
    }
}
