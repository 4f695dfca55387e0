package cqm.model.resolve.fault;

import cqm.text.Name;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** Keeps "did you mean" from taking quadratic time when a large model has thousands of unknown names. */
public final class SuggestionBudget {
    private static final int COMPARISONS = 200_000;

    private int left = COMPARISONS;

    /** The names to compare with; none once the budget is spent. */
    public Collection<Name> spendOn(Supplier<? extends Collection<Name>> names) {
        Collection<Name> candidates = left > 0 ? names.get() : List.of();
        left -= candidates.size();
        return candidates;
    }

    public void renew() {
        left = COMPARISONS;
    }
}
