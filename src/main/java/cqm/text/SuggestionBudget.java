package cqm.text;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rations hints that search the whole model. With a search for every error, thousands of unknown names in a large model
 * would take quadratic time.
 */
public final class SuggestionBudget {
    private int left = Limits.SUGGESTIONS;

    /** The hint that the search finds; null, without searching, once the budget is spent. */
    public @Nullable String hint(Supplier<@Nullable String> search) {
        if (left == 0) {
            return null;
        }
        left--;
        return search.get();
    }

    public void renew() {
        left = Limits.SUGGESTIONS;
    }
}
