package cqm.cql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that a plan runs, with a marker for every value. {@link Bound} supplies the values. */
public sealed interface Statement {
    TableName table();

    default Using using() {
        return Using.NOTHING;
    }

    /** {@code column operator ?}. */
    record Relation(String column, Operator operator) {}

    record Order(String column, boolean descending) {}

    /** How an update changes a column: {@code c = ?}, {@code c = c + ?} or {@code c = c - ?}. */
    enum Operation {
        SET,
        ADD,
        REMOVE
    }

    record Assignment(String column, Operation operation) {}

    /** Which of {@code USING TTL ?} and {@code USING TIMESTAMP ?} a write carries. */
    record Using(boolean ttl, boolean timestamp) {
        public static final Using NOTHING = new Using(false, false);
    }

    /** @param written for a select that came as CQL, its text, of which the rest is only an outline */
    record Select(
            TableName table,
            List<String> columns,
            List<Relation> where,
            List<Order> orderBy,
            @Nullable Integer limit,
            boolean allowFiltering,
            @Nullable String written)
            implements Statement {
        public Select(
                TableName table,
                List<String> columns,
                List<Relation> where,
                List<Order> orderBy,
                @Nullable Integer limit,
                boolean allowFiltering) {
            this(table, columns, where, orderBy, limit, allowFiltering, null);
        }
    }

    record Insert(TableName table, List<String> columns, Using using, boolean ifNotExists) implements Statement {}

    /** With {@code conditions} it is a lightweight transaction: {@code IF a = ? AND b = ?}. */
    record Update(TableName table, List<Assignment> set, List<Relation> where, Using using, List<Relation> conditions)
            implements Statement {}

    /** Deletes a row, a range of rows or a partition. It never carries a TTL. */
    record Delete(TableName table, List<Relation> where, Using using) implements Statement {}
}
