package cqm.design.size;

import cqm.model.Entity;
import cqm.model.Node;
import cqm.model.Term;
import cqm.model.Transform;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the different combinations of some terms' values among selected rows. */
final class Groups {
    private final Selection rows;
    private final List<Term> by = new ArrayList<>();
    private final Selection group;

    Groups(Selection rows, List<Term> by) {
        this.rows = rows;
        for (Term term : by) {
            if (!rows.determines(term) && !this.by.contains(term)) {
                this.by.add(term);
            }
        }
        this.group = this.by.isEmpty() ? rows : rows.and(this.by);
    }

    Working count() {
        if (by.isEmpty()) {
            return Working.ONE.then(Spread.ONE, () -> "only one");
        }
        if (group.isOneRow()) {
            return rows.joinRows().atLeastOne();
        }
        Working product = combinations();
        Estimate each = group.joinRows().value().typical();
        if (product.value().typical().isUnknown() && !each.isUnknown()) {
            Working all = rows.joinRows();
            if (!all.value().typical().isUnknown()) {
                Estimate size = each.raisedTo(1);
                return all.then(all.value().map(figure -> figure.dividedBy(size)), () -> "divided by the rows of each")
                        .atLeastOne();
            }
        }
        if (each instanceof Estimate.Known known && known.value() < 1) {
            Spread all = product.value();
            Spread used = new Spread(all.typical().times(each), all.worst(), all.largest());
            product = product.then(
                    used.cappedBy(
                            rows.shape().rows().lasting()
                                    ? all
                                    : rows.joinRows().value()),
                    () -> "those with a row");
        }
        return product.atLeastOne();
    }

    /** Every combination that could occur: each instance that the terms identify, times each other term's values. */
    private Working combinations() {
        Working product = Working.ONE;
        List<Node> known = new ArrayList<>(rows.determinedNodes());
        for (Node leader : group.leaders()) {
            if (!known.contains(leader)) {
                product = product.times(Walks.choices(leader, known), () -> "every " + leader.entity());
                known.addAll(group.reachedFrom(leader));
            }
        }
        for (Term term : group.freeTerms(by)) {
            product = product.times(Spread.of(values(term)), () -> "the values of " + term);
        }
        return product;
    }

    private Estimate values(Term term) {
        if (term.transform() == Transform.Simple.ELEMENT
                && group.determinedNodes().contains(term.node())) {
            return Counts.elements(term.attribute());
        }
        Duration width = Coverage.widthOf(term);
        if (width == null) {
            return Coverage.valuesOf(term);
        }
        Duration horizon = horizon(term);
        if (horizon != null) {
            return Estimate.of(Math.max(1, (double) horizon.toSeconds() / width.toSeconds()));
        }
        Estimate clock = rows.joinRows().value().largest();
        double history = clock.growth() > 0 ? clock.atLeast() / clock.growth() : 0;
        boolean advances = clock.growth() > 0 || group.nodes().stream().anyMatch(node -> isFed(node.entity()));
        return advances
                ? new Estimate.Growing(Math.floor(history / width.toSeconds()), 1.0 / width.toSeconds())
                : Coverage.valuesOf(term);
    }

    private static boolean isFed(Entity entity) {
        return entity.volume().grows() != null
                || entity.references().stream().anyMatch(held -> held.volume().grows() != null);
    }

    /** The stretch of time that the selected rows lie in, if anything bounds it. */
    private @Nullable Duration horizon(Term time) {
        Duration horizon = rows.shape().rows().longestLife();
        for (Term fixed : rows.fixed()) {
            if (fixed.plain().equals(time.plain())) {
                horizon = Coverage.shorter(horizon, Coverage.widthOf(fixed));
            }
        }
        return horizon;
    }
}
