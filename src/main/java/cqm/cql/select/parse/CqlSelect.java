package cqm.cql.select.parse;

import cqm.cql.CqlType;
import cqm.cql.Schema;
import cqm.cql.Table;
import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlError;
import cqm.cql.select.Restriction;
import cqm.cql.select.Selection;
import cqm.cql.select.Verdict;
import cqm.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code SELECT} in CQL, resolved against a schema and judged.
 *
 * @param span without a closing semicolon
 * @param markers its {@code ?} and {@code :name} in the where clause, in written order
 */
public record CqlSelect(Selection selection, Verdict verdict, Span span, Span tableSpan, List<Marker> markers) {

    /** @param type that of the value which the marker takes */
    public record Marker(Span span, Restriction restriction, CqlType type) {}

    /**
     * @param keyspace where to look for a table named without one
     * @throws CqlError if it cannot be read, names what the schema lacks, or is refused before it can be judged
     */
    public static CqlSelect read(Span statement, Schema schema, @Nullable String keyspace) {
        return new SelectParser(new CqlCursor(statement, CqlCursor.Release.CURRENT), schema, keyspace).select();
    }

    public Table table() {
        return selection.table();
    }

    /** On one line, without comments. */
    public String text() {
        return new CqlCursor(span, CqlCursor.Release.CURRENT).rest();
    }
}
