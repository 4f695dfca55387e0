package cqm.exec.read;

import static java.util.Objects.requireNonNull;

import cqm.cql.Bound;
import cqm.cql.ColumnKind;
import cqm.data.Conditions;
import cqm.design.plan.ClientStep;
import cqm.design.plan.Read;
import cqm.design.shape.Content;
import cqm.exec.Cells;
import cqm.exec.Store;
import cqm.model.Aggregate;
import cqm.model.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a read plan, with the caller's values. */
final class Reading {
    /** A join starts the reads for this many rows, or for a limit's worth, before it waits for any. */
    private static final int JOIN_AHEAD = 64;

    private final Store store;
    private final List<Object> parameters;
    private final @Nullable List<@Nullable Object> cursor;
    private final List<@Nullable Object> arguments;

    Reading(Store store, List<Object> parameters, @Nullable List<@Nullable Object> cursor) {
        this.store = store;
        this.parameters = parameters;
        this.cursor = cursor;
        this.arguments = new ArrayList<>(parameters);
        this.arguments.addAll(cursor == null ? List.of() : cursor);
    }

    /** Sends the first requests now, and waits for them only when the rows are asked for. */
    Supplier<List<Row>> start(List<Read> reads, List<ClientStep> steps) {
        List<RowSource> lanes = new ArrayList<>();
        reads.forEach(read -> lanes.addAll(open(read, lanesOf(read, term -> null))));
        return () -> finish(lanes, steps);
    }

    private List<Row> finish(List<RowSource> lanes, List<ClientStep> steps) {
        RowSource rows = !steps.isEmpty() && steps.get(0) instanceof ClientStep.Merge merge
                ? RowSource.merge(lanes, Row.order(merge.order()))
                : RowSource.concat(lanes.iterator());
        int ahead = JOIN_AHEAD;
        for (ClientStep step : steps) {
            ahead = step instanceof ClientStep.Limit limit ? Math.min(ahead, limit.rows()) : ahead;
        }
        for (ClientStep step : steps) {
            rows = step instanceof ClientStep.Join join ? join(join, rows, ahead) : apply(step, rows);
        }
        return rows.all();
    }

    /** The values of every run of a read. */
    List<List<List<@Nullable Object>>> lanesOf(Read read, Function<Term, @Nullable Object> outer) {
        return new Fanout(
                        directory -> RowSource.concat(open(directory, lanesOf(directory, outer))
                                        .iterator())
                                .all(),
                        arguments,
                        outer)
                .lanes(read);
    }

    /** Starts each lane's first run. The later ones wait until their rows are wanted. */
    private List<RowSource> open(Read read, List<List<List<@Nullable Object>>> lanes) {
        List<RowSource> sources = new ArrayList<>(lanes.size());
        for (List<List<@Nullable Object>> runs : lanes) {
            if (!runs.isEmpty()) {
                RowSource first = select(read, runs.get(0));
                sources.add(
                        runs.size() == 1
                                ? first
                                : RowSource.concat(IntStream.range(0, runs.size())
                                        .mapToObj(i -> i == 0 ? first : select(read, runs.get(i)))
                                        .iterator()));
            }
        }
        return sources;
    }

    private RowSource select(Read read, List<@Nullable Object> values) {
        Iterator<List<@Nullable Object>> cells = store.read(new Bound(read.select(), values));
        int clustering = read.skipsStaticRow() ? firstClustering(read) : -1;
        return () -> {
            while (cells.hasNext()) {
                List<@Nullable Object> stored = cells.next();
                if (clustering >= 0 && stored.get(clustering) == null) {
                    continue;
                }
                Row row = decode(read.yields(), stored);
                if (!Objects.equals(row.get(Aggregate.COUNT_ROWS), 0L)
                        && Conditions.hold(read.filter(), row::get, parameters)) {
                    return row;
                }
            }
            return null;
        };
    }

    private static int firstClustering(Read read) {
        List<String> columns = read.select().columns();
        return IntStream.range(0, columns.size())
                .filter(i -> read.table()
                                .table()
                                .column(columns.get(i))
                                .orElseThrow()
                                .kind()
                        == ColumnKind.CLUSTERING)
                .findFirst()
                .orElseThrow();
    }

    private static Row decode(List<Content> yields, List<@Nullable Object> cells) {
        Row row = new Row();
        for (int i = 0; i < yields.size(); i++) {
            Content content = yields.get(i);
            Object cell = cells.get(i);
            if (content instanceof Content.Value || content instanceof Content.Bucket) {
                Term term = content.terms().get(0);
                row.put(term, Cells.ofTerm(term, cell));
            } else if (content instanceof Content.Collected folded) {
                row.put(folded.collect(), Cells.unpack(folded, cell));
            } else if (content instanceof Content.Total total) {
                row.put(total.aggregate(), cell);
            }
        }
        for (int i = 0; i < yields.size(); i++) {
            if (yields.get(i) instanceof Content.Presence flag && Objects.equals(cells.get(i), false)) {
                row.put(flag.term(), null);
            }
        }
        return row;
    }

    private RowSource apply(ClientStep step, RowSource rows) {
        if (step instanceof ClientStep.Deduplicate deduplicate) {
            Set<List<@Nullable Object>> seen = new HashSet<>();
            return rows.filter(row -> seen.add(row.identity(deduplicate.on())));
        }
        if (step instanceof ClientStep.Filter filter) {
            return rows.filter(row -> Conditions.hold(filter.condition(), row::get, parameters));
        }
        if (step instanceof ClientStep.Group group) {
            return RowSource.of(Grouping.aggregate(group, rows.all()));
        }
        if (step instanceof ClientStep.Newest newest) {
            return RowSource.of(Grouping.newest(newest, rows.all()));
        }
        if (step instanceof ClientStep.Sort sort) {
            return RowSource.of(
                    rows.all().stream().sorted(Row.order(sort.order())).toList());
        }
        if (step instanceof ClientStep.Resume resume && cursor != null) {
            Row last = new Row();
            for (int i = 0; i < cursor.size(); i++) {
                last.put(resume.order().get(i).expression(), cursor.get(i));
            }
            Comparator<Row> order = Row.order(resume.order());
            return rows.filter(row -> order.compare(row, last) > 0);
        }
        return step instanceof ClientStep.Limit limit ? RowSource.of(rows.take(limit.rows())) : rows;
    }

    private RowSource join(ClientStep.Join join, RowSource rows, int ahead) {
        Map<Object, List<Row>> found = new HashMap<>();
        Stream<List<Row>> chunks = Stream.generate(() -> rows.take(ahead)).takeWhile(chunk -> !chunk.isEmpty());
        return RowSource.concat(
                chunks.map(chunk -> RowSource.of(complete(join, chunk, found))).iterator());
    }

    private List<Row> complete(ClientStep.Join join, List<Row> chunk, Map<Object, List<Row>> found) {
        List<Object> keys = new ArrayList<>();
        Map<Object, List<RowSource>> started = new LinkedHashMap<>();
        for (Row row : chunk) {
            List<List<List<@Nullable Object>>> lanes = lanesOf(join.read(), row::get);
            keys.add(lanes);
            if (!found.containsKey(lanes)) {
                started.computeIfAbsent(lanes, unread -> open(join.read(), lanes));
            }
        }
        started.forEach((key, sources) ->
                found.put(key, RowSource.concat(sources.iterator()).all()));
        List<Row> joined = new ArrayList<>();
        for (int i = 0; i < chunk.size(); i++) {
            Row row = chunk.get(i);
            List<Row> matches = requireNonNull(found.get(keys.get(i))).stream()
                    .flatMap(match -> Stream.ofNullable(row.joinedWith(match)))
                    .toList();
            joined.addAll(matches.isEmpty() && !join.required() ? List.of(row) : matches);
        }
        return joined;
    }
}
