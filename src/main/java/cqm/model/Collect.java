package cqm.model;

import static java.util.stream.Collectors.joining;

import cqm.cql.CqlType;
import java.util.List;

/**
 * A to-many path folded into one value. That value is a {@code List} with an entry, in any order, for each row of the
 * join from {@code fold} on; an entry is the {@code List} of the terms' values.
 *
 * @param fold the first node that is folded: reached by a to-many step, with every term at or beyond it, and used by
 *     nothing but collects
 */
public record Collect(Node fold, List<Term> terms) implements Expression {
    /** A list of tuples, whatever column holds it. */
    @Override
    public CqlType type() {
        return new CqlType.ListOf(
                new CqlType.Tuple(terms.stream().map(Term::type).toList()), false);
    }

    @Override
    public String toString() {
        return terms.stream().map(Term::toString).collect(joining(", ", "collect(", ")"));
    }
}
