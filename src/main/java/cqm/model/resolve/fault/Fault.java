package cqm.model.resolve.fault;

import cqm.syntax.Declaration;
import cqm.text.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Why a declaration is not in the model.
 *
 * @param awaited what would bring it alive, such as {@code entity Room}; null for a mistake in the declaration itself
 */
public record Fault(
        Declaration declaration,
        Diagnostic diagnostic,
        @Nullable String awaited) {
    public boolean isWaiting() {
        return awaited != null;
    }
}
