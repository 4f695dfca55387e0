package cqm.model.resolve.access;

import cqm.cql.CqlType;
import cqm.cql.CqlType.Scalar;
import cqm.model.Aggregate;
import cqm.model.Collect;
import cqm.model.Expression;
import cqm.model.Node;
import cqm.model.Query;
import cqm.model.Step;
import cqm.model.Term;
import cqm.model.Transform;
import cqm.model.resolve.fault.Faults;
import cqm.model.resolve.fault.Unresolved;
import cqm.syntax.Builtin;
import cqm.syntax.Expr;
import cqm.syntax.Select;
import cqm.text.Name;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Resolves terms, aggregates and select lists. */
final class ExprResolver {
    private final PathResolver paths;

    ExprResolver(PathResolver paths) {
        this.paths = paths;
    }

    Term term(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            return paths.term((Expr.Path) expr);
        }
        Term term = term(call.arguments().get(0));
        CqlType type = term.type();
        if (call.function() == Builtin.LOWER) {
            require(isText(type), call, "text", term);
            return term.with(Transform.Simple.LOWER);
        }
        if (call.function() == Builtin.ELEMENT) {
            require(type.isCollection(), call, "a collection", term);
            return term.with(Transform.Simple.ELEMENT);
        }
        Transform.Period period = Transform.Period.valueOf(call.function().name());
        require(term.attribute().isTime(), call, "a timestamp, date or timeuuid", term);
        require(period != Transform.Period.HOUR || type != Scalar.DATE, call, "a time of day", term);
        return term.with(period);
    }

    static boolean isText(CqlType type) {
        return type == Scalar.TEXT || type == Scalar.ASCII;
    }

    private static void require(boolean holds, Expr.Call call, String wanted, Term term) {
        if (!holds) {
            throw Unresolved.error(
                    "bad-term",
                    "`" + call.function().label() + "` needs " + wanted + ", but `" + term + "` is " + term.type(),
                    call.span());
        }
    }

    /** A term whose values are compared, to be {@code verb}. */
    Term comparable(Expr expr, String verb) {
        Term term = term(expr);
        checkComparable(term, verb, expr.span());
        return term;
    }

    static void checkComparable(Term term, String verb, Span span) {
        if (term.type().holds(Scalar.DURATION)) {
            throw Unresolved.error(
                            "bad-term",
                            "`" + term + "` cannot be " + verb + ": Cassandra's durations have no order",
                            span)
                    .hint("store a number of seconds instead");
        }
    }

    /** A term or an aggregate. */
    Expression expression(Expr expr) {
        if (!(expr instanceof Expr.Call call) || !call.function().isAggregate()) {
            return term(expr);
        }
        Aggregate.Kind kind = Aggregate.Kind.valueOf(call.function().name());
        Expr argument = call.arguments().get(0);
        if (kind == Aggregate.Kind.COUNT
                && argument instanceof Expr.Path path
                && path.star()
                && path.names().isEmpty()) {
            return Aggregate.COUNT_ROWS;
        }
        Term term = kind == Aggregate.Kind.MIN || kind == Aggregate.Kind.MAX
                ? comparable(argument, "compared")
                : term(argument);
        require(
                term.type().isNumber() || (kind != Aggregate.Kind.SUM && kind != Aggregate.Kind.AVG),
                call,
                "a number",
                term);
        return new Aggregate(kind, term);
    }

    /** A select item with the text that it came from; a star gives several. */
    record Placed(Query.Item item, Span span) {}

    /**
     * @param otherTerms the terms outside the list that make rows, which decide what a {@code collect} folds
     */
    List<Placed> items(List<Select.Item> written, List<Term> otherTerms, Faults faults) {
        Set<Node> rows = new HashSet<>();
        otherTerms.forEach(term -> rows.addAll(term.node().lineage()));
        List<List<Query.Item>> groups = new ArrayList<>();
        for (Select.Item item : written) {
            List<Query.Item> plain = isCollect(item) ? null : faults.attempt(() -> plainItems(item));
            groups.add(plain == null ? List.of() : plain);
        }
        groups.forEach(group -> group.forEach(item -> item.expression()
                .terms()
                .forEach(term -> rows.addAll(term.node().lineage()))));
        Map<Name, Query.Item> aliased = new HashMap<>();
        Map<Query.Item, Placed> items = new LinkedHashMap<>();
        for (int i = 0; i < written.size(); i++) {
            Select.Item item = written.get(i);
            for (Query.Item resolved :
                    isCollect(item) ? faults.each(List.of(item), one -> collect(one, rows)) : groups.get(i)) {
                Query.Item rival = resolved.alias() == null ? null : aliased.put(resolved.alias(), resolved);
                if (rival != null && !rival.equals(resolved)) {
                    faults.add(Unresolved.error(
                                    "duplicate",
                                    "two items are called `" + resolved.alias() + "`",
                                    item.expr().span())
                            .hint("give one another name with `as`"));
                }
                items.putIfAbsent(resolved, new Placed(resolved, item.expr().span()));
            }
        }
        return List.copyOf(items.values());
    }

    private static boolean isCollect(Select.Item item) {
        return item.expr() instanceof Expr.Call call && call.function() == Builtin.COLLECT;
    }

    private List<Query.Item> plainItems(Select.Item item) {
        if (item.alias() != null) {
            return List.of(new Query.Item(expression(item.expr()), item.alias().name()));
        }
        if (item.expr() instanceof Expr.Path path && path.star()) {
            return paths.terms(path).stream()
                    .map(term -> new Query.Item(term, null))
                    .toList();
        }
        return List.of(new Query.Item(expression(item.expr()), null));
    }

    List<Term> terms(List<Expr> exprs) {
        Set<Term> terms = new LinkedHashSet<>();
        for (Expr expr : exprs) {
            terms.addAll(expr instanceof Expr.Path path ? paths.terms(path) : List.of(term(expr)));
        }
        return List.copyOf(terms);
    }

    private Query.Item collect(Select.Item item, Set<Node> rows) {
        Span span = item.expr().span();
        List<Term> terms = terms(((Expr.Call) item.expr()).arguments());
        Node fold = null;
        for (Node node : terms.get(0).node().lineage()) {
            boolean common = !node.isRoot()
                    && node.step().isToMany()
                    && terms.stream().allMatch(term -> term.node().isWithin(node));
            if (common && (fold == null || rows.contains(fold))) {
                fold = node;
            }
        }
        if (fold == null) {
            throw Unresolved.error("bad-collect", "`collect` needs paths that all go through one to-many role", span)
                    .hint("as in `collect(items.name, items.price) as items`");
        }
        if (terms.stream().anyMatch(term -> term.attribute().isCounter())) {
            throw Unresolved.error(
                    "bad-collect", "a counter cannot be collected: Cassandra allows none in a collection", span);
        }
        Collect collect = rows.contains(fold) ? walkedAgain(fold, terms) : new Collect(fold, terms);
        return new Query.Item(
                collect,
                item.alias() != null ? item.alias().name() : fold.step().role());
    }

    /** The role also makes rows, so the collection is a walk of its own. */
    private static Collect walkedAgain(Node taken, List<Term> terms) {
        Node fold = taken.parent().child(new Step(taken.step().reference(), false, 1));
        List<Term> moved = new ArrayList<>();
        for (Term term : terms) {
            List<Step> steps = term.node().steps();
            moved.add(new Term(
                    fold.walk(steps.subList(taken.steps().size(), steps.size())), term.attribute(), term.transform()));
        }
        return new Collect(fold, List.copyOf(moved));
    }
}
