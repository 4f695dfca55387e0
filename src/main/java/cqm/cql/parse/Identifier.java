package cqm.cql.parse;

import cqm.cql.Column;
import cqm.cql.Identifiers;
import cqm.cql.Table;
import cqm.text.Span;

/** A name as the server stores it, and where it was written. As a term, it is a column or a field of a user type. */
public record Identifier(String name, Span span) implements CqlTerm {
    /** @throws CqlError if the table has no column of this name */
    public Column columnOf(Table table) {
        return table.column(name).orElseThrow(() -> notIn(table));
    }

    public CqlError notIn(Table table) {
        return CqlError.unknown(
                "column",
                table.name() + " has no column `" + name + "`",
                span,
                () -> table.columns().stream()
                        .map(column -> Identifiers.quote(column.name()))
                        .toList());
    }

    @Override
    public String toString() {
        return Identifiers.quote(name);
    }
}
