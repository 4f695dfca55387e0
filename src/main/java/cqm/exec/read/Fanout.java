package cqm.exec.read;

import static java.util.Objects.requireNonNull;

import cqm.cql.Column;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Operator;
import cqm.cql.Statement;
import cqm.cql.Table;
import cqm.cql.Values;
import cqm.design.plan.Argument;
import cqm.design.plan.Read;
import cqm.design.shape.Content;
import cqm.exec.Cells;
import cqm.model.Term;
import cqm.text.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values for each run of a read: its arguments, multiplied out. */
final class Fanout {
    /** A walk without a directory reads every bucket of its range, used or not. */
    private static final int MOST_BUCKETS = 100_000;

    /** Stands in for the end of text, after a prefix that has no successor. */
    private static final int LONGEST_RUN = 64;

    private final Function<Read, List<Row>> reader;
    private final List<@Nullable Object> parameters;
    private final Function<Term, @Nullable Object> outer;

    /**
     * @param reader runs the read of a directory
     * @param outer the row that a join completes
     */
    Fanout(
            Function<Read, List<Row>> reader,
            List<@Nullable Object> parameters,
            Function<Term, @Nullable Object> outer) {
        this.reader = reader;
        this.parameters = parameters;
        this.outer = outer;
    }

    /** A lane for each key and shard, which are independent; in each, the runs for its buckets, in order. */
    List<List<List<@Nullable Object>>> lanes(Read read) {
        Table table = read.table().table();
        List<List<@Nullable Object>> starts = List.of(List.of());
        int bucketAt = -1;
        for (int i = 0; i < read.arguments().size(); i++) {
            Argument argument = read.arguments().get(i);
            if (argument instanceof Argument.EachBucket) {
                bucketAt = i;
                starts = product(starts, List.of("the bucket's place"));
            } else {
                starts = product(
                        starts, choices(argument, table, read.select().where().get(i)));
            }
        }
        if (bucketAt < 0 || starts.isEmpty()) {
            return starts.stream().map(List::of).toList();
        }
        List<Object> buckets = buckets((Argument.EachBucket) read.arguments().get(bucketAt));
        int position = bucketAt;
        return starts.stream()
                .map(start -> buckets.stream()
                        .map(bucket -> replaced(start, position, bucket))
                        .toList())
                .toList();
    }

    private static List<@Nullable Object> replaced(List<@Nullable Object> values, int position, Object value) {
        List<@Nullable Object> copy = new ArrayList<>(values);
        copy.set(position, value);
        return copy;
    }

    private static List<List<@Nullable Object>> product(List<List<@Nullable Object>> starts, List<Object> values) {
        List<List<@Nullable Object>> product = new ArrayList<>();
        for (List<@Nullable Object> start : starts) {
            for (Object value : values) {
                List<@Nullable Object> longer = new ArrayList<>(start);
                longer.add(value);
                product.add(longer);
            }
        }
        return product;
    }

    /** None for an absent value, which nothing equals, or for an empty key, which no row has. */
    private List<Object> choices(Argument argument, Table table, Statement.Relation relation) {
        if (argument instanceof Argument.EachShard each) {
            return IntStream.range(0, each.count())
                    .<Object>mapToObj(shard -> shard)
                    .toList();
        }
        Column column = table.column(relation.column()).orElseThrow();
        CqlType type = column.type();
        if (relation.operator() == Operator.CONTAINS) {
            type = type.parts().get(type.parts().size() - 1);
        }
        Set<Object> values = new LinkedHashSet<>();
        for (Argument one : argument instanceof Argument.EachOf each ? each.values() : List.of(argument)) {
            Object value = one instanceof Argument.AfterPrefix after
                    ? successor((String) requireNonNull(valueOf(after.prefix())), type)
                    : valueOf(one);
            if (value != null && !(column.kind() == ColumnKind.PARTITION && Cells.isEmptyKey(table, value))) {
                values.add(Values.canonical(type, value));
            }
        }
        return List.copyOf(values);
    }

    private @Nullable Object valueOf(Argument argument) {
        if (argument instanceof Argument.Given given) {
            Object value = parameters.get(given.parameter().index());
            return value == null ? null : given.transform().apply(given.attribute(), value);
        }
        if (argument instanceof Argument.FromRow from) {
            Object value = outer.apply(from.term());
            return value == null ? null : from.transform().apply(from.term().attribute(), value);
        }
        if (argument instanceof Argument.ShardOf hash) {
            List<Term> terms = hash.shard().terms();
            return Cells.ofKey(hash.shard(), term -> valueOf(hash.values().get(terms.indexOf(term))));
        }
        return ((Argument.Constant) argument).value();
    }

    /** Text is ordered by code point. */
    private static String successor(String prefix, CqlType type) {
        int greatest = type == CqlType.Scalar.ASCII ? 0x7F : Character.MAX_CODE_POINT;
        int[] points = prefix.codePoints().toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (points[last] < greatest) {
                points[last] =
                        points[last] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : points[last] + 1;
                return new String(points, 0, last + 1);
            }
        }
        return prefix + Character.toString(greatest).repeat(LONGEST_RUN);
    }

    private List<Object> buckets(Argument.EachBucket walk) {
        Content.Bucket bucket = walk.bucket();
        Comparator<Object> order = Values.order(bucket.type());
        Set<Object> buckets = new TreeSet<>(walk.descending() ? order.reversed() : order);
        if (walk.directory() != null) {
            reader.apply(walk.directory()).forEach(entry -> buckets.add(entry.get(bucket.term())));
            return List.copyOf(buckets);
        }
        Object last = requireNonNull(valueOf(requireNonNull(walk.last())));
        Object next = valueOf(requireNonNull(walk.first()));
        while (next != null && order.compare(next, last) <= 0) {
            if (buckets.size() == MOST_BUCKETS) {
                throw new Refusal("limit", "the range covers more than 100,000 buckets; narrow it");
            }
            buckets.add(next);
            next = bucket.interval().next(next);
        }
        return List.copyOf(buckets);
    }
}
