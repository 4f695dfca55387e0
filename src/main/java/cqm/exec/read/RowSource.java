package cqm.exec.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows that are produced only as they are asked for, so that a limit stops the reads behind it. */
interface RowSource {
    /** Null once there are no more. */
    @Nullable
    Row next();

    static RowSource of(Collection<Row> rows) {
        Iterator<Row> each = rows.iterator();
        return () -> each.hasNext() ? each.next() : null;
    }

    /** Each source is taken from the iterator only when the one before it has run out. */
    static RowSource concat(Iterator<RowSource> sources) {
        return new RowSource() {
            private RowSource current = () -> null;

            @Override
            public @Nullable Row next() {
                Row row = current.next();
                while (row == null && sources.hasNext()) {
                    current = sources.next();
                    row = current.next();
                }
                return row;
            }
        };
    }

    static RowSource merge(List<RowSource> sources, Comparator<Row> order) {
        record Head(Row row, RowSource rest) {}
        PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::row, order));
        List<RowSource> due = new ArrayList<>(sources);
        return () -> {
            for (RowSource source : due) {
                Row row = source.next();
                if (row != null) {
                    heads.add(new Head(row, source));
                }
            }
            due.clear();
            Head first = heads.poll();
            if (first == null) {
                return null;
            }
            due.add(first.rest());
            return first.row();
        };
    }

    default RowSource filter(Predicate<Row> test) {
        return () -> {
            Row row = next();
            while (row != null && !test.test(row)) {
                row = next();
            }
            return row;
        };
    }

    default List<Row> take(int most) {
        List<Row> rows = new ArrayList<>();
        while (rows.size() < most) {
            Row row = next();
            if (row == null) {
                break;
            }
            rows.add(row);
        }
        return rows;
    }

    default List<Row> all() {
        return take(Integer.MAX_VALUE);
    }
}
