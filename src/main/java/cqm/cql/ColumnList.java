package cqm.cql;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A table's columns, which are found by name without a search, however many they are. */
final class ColumnList extends AbstractList<Column> implements RandomAccess {
    /** Up to this many, a search costs less than a map. */
    private static final int FEW = 32;

    private final Column[] columns;
    private final boolean counters;
    private volatile @Nullable Map<String, Column> byName;

    ColumnList(List<Column> columns) {
        this.columns = columns.toArray(new Column[0]);
        boolean any = false;
        for (Column column : this.columns) {
            any |= column.type() == CqlType.Scalar.COUNTER;
        }
        counters = any;
    }

    boolean hasCounters() {
        return counters;
    }

    @Nullable
    Column named(String name) {
        if (columns.length > FEW) {
            return byName().get(name);
        }
        for (Column column : columns) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        return null;
    }

    private Map<String, Column> byName() {
        Map<String, Column> known = byName;
        if (known == null) {
            known = new HashMap<>();
            for (Column column : columns) {
                known.putIfAbsent(column.name(), column);
            }
            byName = known;
        }
        return known;
    }

    @Override
    public Column get(int position) {
        return columns[position];
    }

    @Override
    public int size() {
        return columns.length;
    }

    @Override
    public Object[] toArray() {
        return Arrays.copyOf(columns, columns.length, Object[].class);
    }
}
