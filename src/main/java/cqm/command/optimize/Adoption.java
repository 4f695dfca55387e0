package cqm.command.optimize;

import static java.util.stream.Collectors.joining;

import cqm.advice.Subject;
import cqm.command.Context;
import cqm.design.optimize.Variant;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.session.Edit;
import cqm.syntax.Declaration;
import cqm.syntax.OptionKind;
import cqm.syntax.edit.Edits;
import cqm.syntax.parse.Parser;
import cqm.text.Source;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a variant's options into its query's declaration. */
final class Adoption {
    private Adoption() {}

    static Edit of(Context context, Query query, Variant variant) {
        Declaration original =
                context.session().derivation().declarationOf(Subject.of(query)).orElseThrow();
        Declaration edited = original;
        Set<OptionKind> cleared = EnumSet.noneOf(OptionKind.class);
        variant.without(query).forEach(option -> cleared.add(kindOf(option)));
        for (OptionKind kind : cleared) {
            edited = reread(Edits.removeOption(edited, kind));
        }
        List<String> added = variant.beyond(query);
        for (QueryOptions.Option chosen : variant.chosen()) {
            String option = Variant.spelled(chosen);
            if (added.contains(option) || cleared.contains(kindOf(option))) {
                edited = reread(Edits.setOption(edited, option));
            }
        }
        return Edit.replace(original, edited.span().text());
    }

    /** {@code lookup item, no sort client}. */
    static String describe(Query query, Variant variant) {
        List<String> added = variant.beyond(query);
        Stream<String> removed = variant.without(query).stream()
                .filter(old -> kindOf(old) == OptionKind.LOOKUP
                        || added.stream().noneMatch(option -> kindOf(option) == kindOf(old)))
                .map(old -> "no " + old);
        return Stream.concat(added.stream(), removed).collect(joining(", "));
    }

    private static OptionKind kindOf(String option) {
        return OptionKind.valueOf(option.substring(0, option.indexOf(' ')).toUpperCase(Locale.ROOT));
    }

    private static Declaration reread(String text) {
        return Parser.declaration(new Source("edit", text));
    }
}
