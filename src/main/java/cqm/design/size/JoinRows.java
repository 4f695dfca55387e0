package cqm.design.size;

import cqm.design.shape.Rows;
import cqm.design.shape.Shape;
import cqm.model.Node;
import cqm.model.Reference;
import cqm.model.Term;
import cqm.model.Transform;
import java.util.ArrayList;
import java.util.List;

/** Counts the rows of a join that a selection leaves, on average over all values of its terms. */
final class JoinRows {
    private final Selection selection;
    private final Shape shape;
    private final List<Node> nodes;

    JoinRows(Selection selection) {
        this.selection = selection;
        this.shape = selection.shape();
        this.nodes = selection.nodes();
    }

    /** From an instance that the terms identify, if the volumes allow; else from the whole table. */
    Working count() {
        if (selection.isOneRow()) {
            return Working.ONE.then(Spread.ONE, () -> "the key identifies one row");
        }
        List<Node> anchors = selection.leaders();
        if (anchors.isEmpty()) {
            return best(nodes, false);
        }
        Working anchored = best(anchors, true);
        if (!anchored.value().typical().isUnknown()) {
            return withinTable(anchored);
        }
        Working shared = best(nodes, false);
        if (shared.value().typical().isUnknown()) {
            return anchored;
        }
        return shared.showing(
                new Spread(shared.value().typical(), anchored.value().worst()));
    }

    /** Worst cases multiply, but no instance has more rows than all of them together. */
    private Working withinTable(Working anchored) {
        Spread rows = anchored.value();
        if (!anchored.hasSeveralLines() || rows.largest().equals(rows.typical())) {
            return anchored;
        }
        Estimate whole = wholeTable();
        Spread capped = new Spread(
                rows.typical(), rows.worst().cappedBy(whole), rows.largest().cappedBy(whole));
        return capped.equals(rows) ? anchored : anchored.then(capped, () -> "no more than the whole table");
    }

    private Estimate wholeTable() {
        Selection all = Selection.of(shape, List.of());
        return new JoinRows(all).best(all.nodes(), false).value().typical();
    }

    private Working best(List<Node> starts, boolean anchored) {
        Working best = from(starts.get(0), anchored);
        for (int i = 1; i < starts.size() && best.value().typical().isUnknown(); i++) {
            Working other = from(starts.get(i), anchored);
            best = other.isBetterThan(best) ? other : best;
        }
        return best;
    }

    /** Multiplies outwards from one instance at the node, or from all of them, then narrows by what else is fixed. */
    private Working from(Node start, boolean anchored) {
        List<Term> open = selection.freeTerms(selection.fixed());
        Working rows = anchored
                ? Working.ONE
                : Working.ONE.times(Spread.of(Counts.instances(start.entity())), () -> "every " + start.entity());
        for (Walks.Edge edge : Walks.outwards(start, nodes)) {
            if (edge.step().isToMany()) {
                rows = alongEdge(rows, edge, open);
            }
        }
        for (Term element : shape.rows().elements()) {
            if (!open.contains(element) || !selection.determines(element.node())) {
                rows = timesElements(rows, element);
            } else {
                open.remove(element);
            }
        }
        List<Node> known = new ArrayList<>();
        if (anchored) {
            known.addAll(selection.reachedFrom(start));
        }
        for (Node other : selection.leaders()) {
            if (!known.contains(other)) {
                rows = ofOneInstance(rows, other, known);
                known.addAll(selection.reachedFrom(other));
            }
        }
        rows = new Window(selection, start, anchored).narrow(rows, open);
        for (Term term : open) {
            if (term.transform() == Transform.Simple.ELEMENT
                    && !shape.rows().elements().contains(term)) {
                rows = timesElements(rows, term);
            }
            rows = ofOneValue(rows, term);
        }
        for (Rows.Constant constant : shape.rows().only()) {
            if (constant.values().size() > 1 && !selection.isGiven(constant.term())) {
                rows = rows.times(Spread.of(constant.values().size()), () -> "the values kept of " + constant.term());
            }
        }
        return rows;
    }

    private static Working timesElements(Working rows, Term element) {
        return rows.times(Spread.of(Counts.elements(element.attribute())), () -> "elements of " + element.attribute());
    }

    /** A fixed term that tells an owner's children apart leaves each owner only so many of them. */
    private static Working alongEdge(Working rows, Walks.Edge edge, List<Term> open) {
        Reference reference = edge.step().reference();
        Spread fanOut = Counts.fanOut(reference);
        List<Term> key = reference.holder().key();
        boolean numbered = reference.identifying()
                && key.size() == reference.target().key().size() + 1;
        for (Term term : open) {
            double room = room(term, reference);
            if (numbered
                    && room > 0
                    && term.node() == edge.to()
                    && term.attribute().marks().key()
                    && term.attribute().volume().distinct() == null) {
                open.remove(term);
                return rows.times(fanOut.limitedTo(room), () -> Counts.role(reference) + " with one " + term);
            }
        }
        return rows.times(fanOut, () -> Counts.role(reference));
    }

    /** How many values of its attribute one value of the term covers, or 0 if time must tell. */
    private static double room(Term term, Reference reference) {
        if (term.transform() instanceof Transform.TimeInterval) {
            return reference.volume().grows() == null ? Coverage.valuesIn(term) : 0;
        }
        return Coverage.valuesIn(term);
    }

    private Working ofOneInstance(Working rows, Node node, List<Node> known) {
        Estimate choices = Walks.choices(node, known).typical().raisedTo(1);
        Spread own = firstFanOut(node);
        Estimate usual = own.typical();
        Spread skew = own.map(figure -> figure.dividedBy(usual));
        skew = new Spread(Estimate.of(1), skew.worst(), skew.largest().orElse(Estimate.of(1)));
        Spread each = rows.value().map(all -> all.dividedBy(choices)).times(skew);
        return rows.then(
                each.cappedBy(rows.value()),
                () -> "divided among every " + node.entity() + ", " + Figures.number(choices));
    }

    /** That of the first to-many step away from a node, which tells how unevenly its instances share the rows. */
    private Spread firstFanOut(Node node) {
        for (Walks.Edge edge : Walks.outwards(node, nodes)) {
            if (edge.step().isToMany()) {
                return Counts.fanOut(edge.step());
            }
        }
        return Spread.ONE;
    }

    private static Working ofOneValue(Working rows, Term term) {
        Estimate values = Coverage.valuesOf(term);
        Double top = term.transform() instanceof Transform.Interval
                ? null
                : term.attribute().volume().top();
        Spread even = rows.value().map(all -> all.dividedBy(values));
        Spread each;
        if (top != null) {
            Spread commonest = rows.value().times(top);
            each = new Spread(even.typical(), commonest.worst(), commonest.largest());
        } else if (Counts.isUnique(term) || values.isAtMost(1) || term.transform() instanceof Transform.Interval) {
            each = even;
        } else {
            each = new Spread(
                    even.typical(), even.worst().plus(Estimate.needing("top P%", term.attribute())), even.largest());
        }
        return rows.then(
                each,
                () -> "divided among the values of " + term + ", " + Figures.number(values)
                        + (top == null ? "" : " (top " + Figures.number(100 * top) + "%)"));
    }
}
