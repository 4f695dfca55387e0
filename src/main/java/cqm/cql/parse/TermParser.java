package cqm.cql.parse;

import cqm.cql.parse.CqlToken.Kind;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses values and selectors. */
final class TermParser {
    private final CqlCursor in;

    TermParser(CqlCursor in) {
        this.in = in;
    }

    CqlTerm term() {
        CqlToken first = in.peek();
        List<CqlTerm> operands = new ArrayList<>(List.of(operand()));
        while (acceptOperator()) {
            operands.add(operand());
        }
        return operands.size() == 1 ? operands.get(0) : opaque(operands, in.from(first));
    }

    private static CqlTerm opaque(List<CqlTerm> operands, Span span) {
        return new CqlTerm.Computed(CqlTerm.Operation.OTHER, "", operands, span);
    }

    private boolean acceptOperator() {
        // In `a -1` the minus is part of the number's token.
        boolean negative = in.peek().kind() != Kind.STRING
                && in.peek().kind() != Kind.QUOTED
                && in.peek().text().length() > 1
                && in.peek().text().startsWith("-");
        return negative || in.accept("+") || in.accept("-") || in.accept("*") || in.accept("/") || in.accept("%");
    }

    private CqlTerm operand() {
        CqlToken first = in.peek();
        return accessed(primary(), first);
    }

    /** The term with the fields and elements that are taken from it. */
    private CqlTerm accessed(CqlTerm term, CqlToken first) {
        if (term instanceof CqlTerm.Constant || !(in.at(".") || in.at("["))) {
            return term;
        }
        List<CqlTerm> parts = new ArrayList<>(List.of(term));
        CqlTerm part;
        if (in.accept(".")) {
            part = new CqlTerm.Computed(
                    CqlTerm.Operation.FIELD, in.name("a field").name(), parts, in.from(first));
        } else {
            in.bracketed("[", "]", this::elementOrSlice).forEach(parts::addAll);
            part = new CqlTerm.Computed(CqlTerm.Operation.ELEMENT, "", parts, in.from(first));
        }
        return in.nested(() -> accessed(part, first));
    }

    private List<CqlTerm> elementOrSlice() {
        List<CqlTerm> ends = new ArrayList<>();
        if (!in.at("..")) {
            ends.add(term());
        }
        if (in.accept("..") && !in.at("]")) {
            ends.add(term());
        }
        return ends;
    }

    private CqlTerm primary() {
        CqlToken first = in.peek();
        Kind kind = constantKind(first);
        if (kind != null) {
            return new CqlTerm.Constant(kind, in.next().text(), in.span(first));
        }
        if (in.accept("-")) {
            CqlTerm negated = in.nested(this::operand);
            return negated instanceof CqlTerm.Constant constant
                            && negated.is(Kind.FLOAT)
                            && !constant.text().startsWith("-")
                    ? new CqlTerm.Constant(Kind.FLOAT, "-" + constant.text(), in.from(first))
                    : opaque(List.of(negated), in.from(first));
        }
        if (in.accept("?")) {
            return new CqlTerm.Marker(in.from(first));
        }
        if (in.accept(":")) {
            in.name("the marker's name");
            return new CqlTerm.Marker(in.from(first));
        }
        if (in.at("[")) {
            return new CqlTerm.Items('[', in.bracketed("[", "]", this::term), in.from(first));
        }
        if (in.at("(")) {
            return parenthesized();
        }
        return in.at("{") ? braced() : named();
    }

    /** Null if it is no constant. */
    private static @Nullable Kind constantKind(CqlToken token) {
        if (token.is("nan") || token.is("infinity")) {
            return Kind.FLOAT;
        }
        return token.kind().isConstant() ? token.kind() : null;
    }

    /** A tuple, or a type hint as in {@code (int) ?}. */
    private CqlTerm parenthesized() {
        CqlToken first = in.peek();
        List<CqlTerm> items = in.bracketed("(", ")", this::term);
        boolean hint = items.size() == 1
                && items.get(0) instanceof Identifier
                && (constantKind(in.peek()) != null || in.at("?") || in.at(":"));
        return hint ? opaque(List.of(primary()), in.from(first)) : new CqlTerm.Items('(', items, in.from(first));
    }

    private CqlTerm braced() {
        CqlToken first = in.peek();
        List<List<CqlTerm>> entries = in.bracketed("{", "}", () -> in.separated(":", this::term));
        List<CqlTerm> items = entries.stream().flatMap(List::stream).toList();
        if (items.size() == entries.size()) {
            return new CqlTerm.Items('{', items, in.from(first));
        }
        if (entries.stream().anyMatch(entry -> entry.size() != 2)) {
            throw new CqlError("syntax", "each entry of a map is `key: value`", in.from(first));
        }
        return new CqlTerm.Pairs(items, in.from(first));
    }

    private CqlTerm named() {
        CqlToken first = in.peek();
        String name = in.at("token", "(")
                ? in.next().text()
                : in.name("a value or a column").name();
        if (in.at(".") && in.peek(2).is("(")) {
            in.next();
            String function = in.name("a function").name();
            name = name.equals("system") ? function : name + "." + function;
        }
        if (!in.at("(")) {
            return new Identifier(name, in.span(first));
        }
        if (first.is("cast")) {
            in.next();
            CqlTerm value = in.nested(this::term);
            in.expect("as");
            String type = in.name("a type").name();
            in.expect(")");
            return new CqlTerm.Computed(CqlTerm.Operation.CAST, type, List.of(value), in.from(first));
        }
        List<CqlTerm> arguments = in.accept("(", "*", ")") ? List.of() : in.bracketed("(", ")", this::term);
        return new CqlTerm.Call(name, arguments, in.from(first));
    }
}
