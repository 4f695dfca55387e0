package cqm.exec;

import static java.util.Objects.requireNonNull;

import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Table;
import cqm.cql.Tokens;
import cqm.cql.Values;
import cqm.cql.parse.Literals;
import cqm.design.shape.Content;
import cqm.model.Term;
import cqm.text.Refusal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Between the values of terms and those of columns. */
public final class Cells {
    private Cells() {}

    /** A key column's value, in the one form under which it is written and found. */
    public static Object ofKey(Content content, Function<Term, @Nullable Object> row) {
        if (content instanceof Content.Presence presence) {
            return isPresent(presence.term(), row.apply(presence.term()));
        }
        if (content instanceof Content.Shard shard) {
            return shardOf(
                    shard,
                    shard.terms().stream()
                            .map(term -> ofKey(new Content.Value(term), row))
                            .toList());
        }
        Object value = row.apply(content.terms().get(0));
        return value == null ? filler(content.type()) : Values.canonical(content.type(), value);
    }

    private static int shardOf(Content.Shard shard, List<Object> values) {
        return values.isEmpty()
                ? 0
                : Math.floorMod(Tokens.of(shard.terms().stream().map(Term::type).toList(), values), shard.count());
    }

    /** Stands in a key for an absent value, behind a presence flag that says so. */
    private static Object filler(CqlType type) {
        if (type instanceof CqlType.Vector vector) {
            return Collections.nCopies(vector.dimensions(), filler(vector.element()));
        }
        if (!(type instanceof CqlType.Scalar scalar)) {
            return Values.assemble(
                    type,
                    type.isCollection()
                            ? List.of()
                            : new ArrayList<>(
                                    type.parts().stream().map(Cells::filler).toList()));
        }
        return Literals.parse(
                scalar,
                switch (scalar) {
                    case BLOB -> "0x00";
                    case BOOLEAN -> "false";
                    case DATE, TIMESTAMP -> "1970-01-01";
                    case INET -> "0.0.0.0";
                    case TIME -> "00:00:00";
                    case UUID, TIMEUUID -> "00000000-0000-1000-8000-000000000000";
                    default -> "0";
                });
    }

    /** An unfrozen collection that is stored as nothing is empty. Along an optional path the two are one: absent. */
    public static @Nullable Object ofTerm(Term term, @Nullable Object cell) {
        Object empty = ofNothing(term.type());
        return cell != null && !cell.equals(empty) ? cell : term.mayBeAbsent() ? null : empty;
    }

    /** For a term that may be absent, which an empty unfrozen collection then is. */
    static boolean isPresent(Term term, @Nullable Object value) {
        return value != null && !value.equals(ofNothing(term.type()));
    }

    private static @Nullable Object ofNothing(CqlType type) {
        return type.isMultiCell() ? Values.assemble(type, List.of()) : null;
    }

    /** One child's part of a collected column: the identity or the rest. */
    public static Object pack(List<Term> terms, Function<Term, @Nullable Object> row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Term term : terms) {
            Object value = row.apply(term);
            values.add(value == null ? null : Values.canonical(term.type(), value));
        }
        return Content.Collected.isTuple(terms) ? values : requireNonNull(values.get(0));
    }

    /** A collected column with one child alone. */
    public static Object entry(Content.Collected folded, Function<Term, @Nullable Object> row) {
        Object identity = pack(folded.identity(), row);
        return folded.rest().isEmpty() ? Set.of(identity) : Map.of(identity, pack(folded.rest(), row));
    }

    /** A collected column as a query returns it: the collected terms of each child. */
    public static List<List<@Nullable Object>> unpack(Content.Collected folded, @Nullable Object cell) {
        List<List<@Nullable Object>> entries = new ArrayList<>();
        Collection<?> identities =
                cell instanceof Map<?, ?> map ? map.keySet() : cell == null ? List.of() : (Collection<?>) cell;
        Iterator<?> rests = cell instanceof Map<?, ?> map ? map.values().iterator() : Collections.emptyIterator();
        for (Object identity : identities) {
            Map<Term, @Nullable Object> child = new HashMap<>();
            spread(folded.identity(), identity, child);
            if (rests.hasNext()) {
                spread(folded.rest(), rests.next(), child);
            }
            List<@Nullable Object> entry = new ArrayList<>();
            folded.collect().terms().forEach(term -> entry.add(child.get(term)));
            entries.add(entry);
        }
        return entries;
    }

    private static void spread(List<Term> terms, Object packed, Map<Term, @Nullable Object> into) {
        List<?> values = Content.Collected.isTuple(terms) ? (List<?>) packed : List.of(packed);
        for (int i = 0; i < terms.size(); i++) {
            into.put(terms.get(i), values.get(i));
        }
    }

    /** Cassandra refuses a partition key that is one empty value. */
    public static boolean isEmptyKey(Table table, @Nullable Object firstKeyValue) {
        boolean empty = "".equals(firstKeyValue) || (firstKeyValue instanceof ByteBuffer blob && !blob.hasRemaining());
        return empty && table.columns(ColumnKind.PARTITION).size() == 1;
    }

    /** Refuses a write to a key that Cassandra would refuse, before any other part of the write is sent. */
    public static void requireKey(Table table, List<Object> key) {
        if (isEmptyKey(table, key.get(0))) {
            throw new Refusal(
                    "bad-value",
                    "`" + table.key().get(0).name() + "` is the partition key of "
                            + table.name().name() + ", which cannot be empty");
        }
    }
}
