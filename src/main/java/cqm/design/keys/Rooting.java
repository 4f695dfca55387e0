package cqm.design.keys;

import cqm.design.shape.Relocation;
import cqm.design.shape.Rows;
import cqm.model.Node;
import cqm.text.Name;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Chooses the node that a table's terms start from, so that queries which walk one join from different ends describe
 * their rows alike.
 */
public final class Rooting {
    private Rooting() {}

    /** @param named every node that must stay apart from the others */
    public static Node anchor(Rows rows, Supplier<Set<Node>> named) {
        if (rows.nodes().size() == 1) {
            return rows.root();
        }
        Set<Node> apart = named.get();
        return rows.nodes().stream()
                .filter(node -> rows.isSource(node) && Relocation.toTable(node).keepsApart(apart))
                .min(Comparator.<Node, Name>comparing(node -> node.entity().name())
                        .thenComparing(
                                node -> Relocation.toTable(node)
                                        .of(rows)
                                        .nodes()
                                        .toArray(Node[]::new),
                                (a, b) -> Arrays.compare(a, b, Relocation.WALKS)))
                .orElse(rows.root());
    }
}
