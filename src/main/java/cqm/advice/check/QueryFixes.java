package cqm.advice.check;

import cqm.advice.Fix;
import cqm.advice.Subject;
import cqm.model.QueryOptions;
import cqm.syntax.OptionKind;
import java.util.List;

/** Fixes that add an option to one query, or take one away. */
final class QueryFixes {
    private QueryFixes() {}

    static Fix with(QueryUse query, String option, String description) {
        return Fix.of(description + " (`with " + option + "`)", new Fix.SetOption(query.subject(), option));
    }

    static Fix without(QueryUse query, OptionKind option, String description) {
        return Fix.of(
                description + " (drop `" + option.label()
                        + (option == OptionKind.SORT || option == OptionKind.FILTER ? " client" : "") + "`)",
                new Fix.RemoveOption(query.subject(), option));
    }

    /** For a query that was told to use another's table or an index. */
    static List<Fix> ownTable(QueryUse query) {
        boolean told = query.has(QueryOptions.Use.class) || query.has(QueryOptions.Flag.USE_INDEX);
        return told && query.settings().derive() ? List.of(ownTable(query.subject())) : List.of();
    }

    static Fix ownTable(Subject query) {
        return Fix.of("give it a table of its own (drop `use`)", new Fix.RemoveOption(query, OptionKind.USE));
    }

    /** For a query that fetches attributes with a second read. */
    static List<Fix> copyInstead(QueryUse query) {
        return query.has(QueryOptions.Lookup.class)
                ? List.of(without(query, OptionKind.LOOKUP, "copy the attributes into its table"))
                : List.of();
    }
}
