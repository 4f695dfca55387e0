package cqm.design.size;

import cqm.cql.ColumnKind;
import cqm.design.shape.Rows;
import cqm.design.shape.Shape;
import cqm.design.shape.Slot;
import cqm.model.Dependencies;
import cqm.model.Node;
import cqm.model.Term;
import cqm.model.Transform;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table's join that agree on some terms, such as those of one partition. Values are taken to be
 * independent of each other, and a time to be when its row was written.
 */
public final class Selection {
    private final Shape shape;
    private final List<Term> given;

    /** The given terms, and the constants of a sparse table. */
    private final List<Term> fixed = new ArrayList<>();

    private final List<Node> nodes;
    private final Dependencies dependencies;
    private final List<Node> determinedNodes = new ArrayList<>();
    private @Nullable List<Node> leaders;
    private @Nullable Working joinRows;
    private @Nullable Working storedRows;

    private Selection(Shape shape, List<Term> given) {
        this.shape = shape;
        this.given = given;
        this.nodes = new ArrayList<>(shape.rows().nodes());
        for (Term term : given) {
            fix(term);
        }
        for (Rows.Constant constant : shape.rows().only()) {
            fix(constant.term());
        }
        this.dependencies = Dependencies.of(nodes, fixed);
        for (Node node : nodes) {
            if (dependencies.determines(node)) {
                determinedNodes.add(node);
            }
        }
    }

    private void fix(Term term) {
        if (!fixed.contains(term)) {
            fixed.add(term);
        }
        for (Node node : term.node().lineage()) {
            if (!nodes.contains(node)) {
                nodes.add(node);
            }
        }
    }

    /** The rows with one value for each of the terms. */
    public static Selection of(Shape shape, List<Term> terms) {
        return new Selection(shape, terms);
    }

    /** Those that also agree on further terms. */
    public Selection and(List<Term> terms) {
        List<Term> all = new ArrayList<>(given);
        all.addAll(terms);
        return new Selection(shape, all);
    }

    /** Whether the terms leave at most one row of the join. */
    public boolean isOneRow() {
        return determinedNodes.containsAll(shape.rows().nodes())
                && fixed.containsAll(shape.rows().elements());
    }

    public boolean determines(Term term) {
        return dependencies.determines(term);
    }

    boolean determines(Node node) {
        return dependencies.determines(node);
    }

    /** The rows that the table stores for them: one for each key. */
    public Working storedRows() {
        if (storedRows == null) {
            storedRows = shape.grain() == Shape.Grain.DETAIL && !determinesKey()
                    ? joinRows().atLeastOne()
                    : groups(shape.keyTerms());
        }
        return storedRows;
    }

    private boolean determinesKey() {
        for (Slot slot : shape.slots()) {
            for (Term term : slot.kind().isKey() ? slot.content().terms() : List.<Term>of()) {
                if (!determines(term)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** How many different combinations of these terms' values they have. */
    public Working groups(List<Term> by) {
        return new Groups(this, by).count();
    }

    /** The partitions that could hold one of them: every shard of each key. */
    public Spread partitions() {
        return groups(shape.terms(ColumnKind.PARTITION)).value().times(shape.shards());
    }

    /** Below one where most values of the terms have none. */
    Working joinRows() {
        if (joinRows == null) {
            joinRows = new JoinRows(this).count();
        }
        return joinRows;
    }

    /** Those of the terms that no fixed instance, and no other of them, determines. */
    List<Term> freeTerms(List<Term> terms) {
        List<Term> free = new ArrayList<>();
        for (Term term : terms) {
            boolean follows = term.transform() != Transform.Simple.ELEMENT && determines(term.node());
            for (Term other : terms) {
                follows = follows || (!other.equals(term) && Dependencies.computes(other, term));
            }
            if (!follows) {
                free.add(term);
            }
        }
        return free;
    }

    /** The fewest of the determined nodes that lead to them all. */
    List<Node> leaders() {
        if (leaders == null) {
            leaders = Walks.leaders(determinedNodes);
        }
        return leaders;
    }

    /** The nodes at which an instance at this one has at most one. */
    List<Node> reachedFrom(Node start) {
        List<Node> reached = new ArrayList<>();
        for (Node node : nodes) {
            if (Walks.leadsTo(start, node)) {
                reached.add(node);
            }
        }
        return reached;
    }

    boolean isGiven(Term term) {
        return given.contains(term);
    }

    List<Node> determinedNodes() {
        return determinedNodes;
    }

    Shape shape() {
        return shape;
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Term> fixed() {
        return fixed;
    }
}
