package cqm.syntax.parse;

import cqm.syntax.Expected;
import cqm.syntax.OptionKind;
import cqm.text.Diagnostic;
import cqm.text.Excerpts;
import cqm.text.Name;
import cqm.text.Span;
import cqm.text.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words a syntax error, and explains the habits that people bring from SQL and CQL. */
final class Mistakes {
    private static final int MOST_LISTED = 5;

    private static final List<String> CLAUSES = List.of("where", "group", "order", "limit");

    private Mistakes() {}

    static SyntaxError found(Token previous, Token token, List<Expected> expected) {
        if (token.kind() == Token.Kind.BAD) {
            return new SyntaxError(token.text(), token.span(), null);
        }
        String hint = habit(previous, token, expected);
        hint = hint != null ? hint : misplaced(previous, token, expected);
        if (hint == null && token.kind() == Token.Kind.WORD) {
            hint = Suggestions.didYouMean(
                    token.text(),
                    expected.stream()
                            .filter(what -> !(what instanceof Expected.Slot))
                            .map(Expected::label)
                            .toList());
        }
        String message = expected.isEmpty()
                ? "the statement should end before " + quote(token.span())
                : "expected " + describe(expected) + ", but found " + quote(token.span());
        return new SyntaxError(message, token.span(), hint);
    }

    static SyntaxError missingAfter(Span last, List<Expected> expected, boolean bracketOpen) {
        String message = "expected " + describe(expected) + " after " + quote(last);
        return new SyntaxError(
                Diagnostic.error("syntax", message, last).withHint(bracketOpen ? "a bracket is still open" : null),
                true);
    }

    /** The hint for a word that starts no statement. */
    static String meantStatement(Token first, List<String> commands) {
        List<String> known = new ArrayList<>();
        Parser.DECLARATIONS.forEach(kind -> known.add(kind.label()));
        known.addAll(commands);
        known.addAll(List.of("create", "select", "where", "order", "group", "with", "limit", "from"));
        String hint = switch (Name.fold(first.text())) {
            case "describe", "desc" -> "`design` shows the tables, and `export cql` their CQL";
            case "clear", "cls" -> "Ctrl-L clears the screen, and `reset` the model";
            case "relation", "relationship" -> "did you mean `relate`?";
            default -> first.isName() ? Suggestions.didYouMean(first.text(), known) : null;
        };
        return hint != null ? hint : "`help` lists them";
    }

    static String quote(Span span) {
        return Excerpts.quoted(span.text());
    }

    private static String describe(List<Expected> expected) {
        List<String> choices = Expected.worthNaming(expected)
                .map(Mistakes::describe)
                .distinct()
                .toList();
        int last = choices.size() - 1;
        if (last >= 2 * MOST_LISTED) {
            return String.join(", ", choices.subList(0, MOST_LISTED)) + " or the like";
        }
        return last <= 0
                ? String.join("", choices)
                : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
    }

    private static String describe(Expected what) {
        if (what instanceof OptionKind option && option.host() == OptionKind.Host.ATTRIBUTE) {
            return "a mark such as `key`";
        }
        if (what instanceof OptionKind option && option.host() == OptionKind.Host.QUERY) {
            return "an option such as `rate` or `bucket`";
        }
        return what instanceof Expected.Slot ? what.description() : "`" + what.label() + "`";
    }

    private static @Nullable String habit(Token previous, Token token, List<Expected> expected) {
        if (expected.contains(Expected.Slot.VALUE) && token.isName()) {
            if (token.span().source().text().startsWith("(", token.span().end())) {
                return "write `?`: the caller computes the value";
            }
            return token.is("null")
                    ? "a query cannot ask for absent values"
                    : "text goes in single quotes; entities are joined by `relate`, not here";
        }
        if (token.kind() == Token.Kind.NUMBER
                && token.span().start() > 0
                && token.span().source().text().charAt(token.span().start() - 1) == ',') {
            return "a number holds no comma: write `1_000` or `2.5`";
        }
        if (token.is(".") && previous.kind() == Token.Kind.NUMBER) {
            return "a point does not group thousands: write `1_000_000` or `1M`";
        }
        if (expected.contains(OptionKind.KEY)) {
            return markHabit(token);
        }
        if (token.kind() != Token.Kind.WORD && token.kind() != Token.Kind.SYMBOL) {
            return null;
        }
        return switch (Name.fold(token.text())) {
            case "join", "inner", "left" -> "there are no joins: name a path, such as `hotel.name`";
            case "!=", "<>", "not" -> "a key cannot find what a value is not: list the values with `in`";
            case "is" -> "a query cannot ask for absent values";
            case "having" -> "filter groups in the application";
            case "offset" -> "pages follow a cursor: use `limit N with paged`";
            case "allow" -> "a query gets the table that it needs, so it never filters";
            case "values" -> "a write names no values: its caller supplies them";
            default -> null;
        };
    }

    /** For what is part of the language, but not at this place. */
    private static @Nullable String misplaced(Token previous, Token token, List<Expected> expected) {
        boolean optionsMayFollow =
                expected.stream().anyMatch(what -> what.label().equals("with"));
        if (optionsMayFollow && token.isAny(CLAUSES)) {
            return "clauses stand in the order `where`, `group by`, `order by`, `limit`";
        }
        if (optionsMayFollow && Arrays.stream(OptionKind.values()).anyMatch(option -> token.is(option.label()))) {
            return "options follow `with`";
        }
        if (token.is("-")
                && previous.isName()
                && previous.span().end() == token.span().start()) {
            return "a name holds no hyphen: use `_`";
        }
        if (token.is("?") && previous.is("limit")) {
            return "write the limit of a typical call";
        }
        if (token.is("=") && previous.is("replication")) {
            return "write `replication 3`, or `replication (dc1 3, dc2 2)`";
        }
        if (token.is(":") && expected.contains(Expected.Slot.TYPE)) {
            return "the type follows the name without a colon";
        }
        if (expected.contains(Expected.Slot.PATH) && (token.is("?") || token.kind() == Token.Kind.NUMBER)) {
            return previous.is("(") && !token.is("?")
                    ? "to count rows, write `count(*)`"
                    : "an attribute comes first, as in `id = ?`";
        }
        return null;
    }

    private static @Nullable String markHabit(Token token) {
        if (token.is("primary")) {
            return "write `key` alone";
        }
        if (token.is("not") || token.is("null")) {
            return "an attribute always has a value unless it is marked `optional`";
        }
        if (token.is("static")) {
            return "static columns are derived, not declared";
        }
        return token.is(";") || (token.isName() && token.startsLine()) ? "is a comma missing?" : null;
    }
}
