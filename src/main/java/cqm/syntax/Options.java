package cqm.syntax;

import cqm.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code with} clause, an attribute's marks or a role's volume.
 *
 * @param span all of it, {@code with} or brackets included; if there is none, the empty place where it would stand
 */
public record Options(List<Option> all, Span span) {
    /** No options, at the place after a span. */
    public static Options none(Span before) {
        return new Options(List.of(), new Span(before.source(), before.end(), before.end()));
    }

    public @Nullable Option find(OptionKind kind) {
        for (Option option : all) {
            if (option.kind() == kind) {
                return option;
            }
        }
        return null;
    }

    public boolean has(OptionKind kind) {
        return find(kind) != null;
    }

    public @Nullable Double amount(OptionKind kind) {
        Option option = find(kind);
        return option == null ? null : option.amount();
    }
}
