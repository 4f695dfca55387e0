package cqm.cql.parse;

import cqm.cql.TableName;
import cqm.text.Span;
import org.jspecify.annotations.Nullable;

/** The name of a table, type, index or view, and where it was written. */
public record QualifiedName(TableName name, Span span) {
    /** @param keyspace the one that holds what is named without any */
    public static QualifiedName read(CqlCursor in, String what, @Nullable String keyspace) {
        Identifier first = in.name(what);
        if (!in.accept(".")) {
            return new QualifiedName(new TableName(keyspace, first.name()), first.span());
        }
        Identifier second = in.name(what);
        return new QualifiedName(
                new TableName(first.name(), second.name()), first.span().through(second.span()));
    }
}
