package cqm.exec.write;

import static java.util.Objects.requireNonNull;

import cqm.cql.Bound;
import cqm.cql.ColumnKind;
import cqm.cql.CqlType;
import cqm.cql.Statement;
import cqm.design.layout.TableDesign;
import cqm.design.plan.Impact;
import cqm.design.plan.RowStatement;
import cqm.design.plan.TableChange;
import cqm.design.shape.Content;
import cqm.design.shape.Slot;
import cqm.exec.Cells;
import cqm.model.Term;
import cqm.model.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One write's statements for one table. All of a batch shares a timestamp, at which a delete would beat an insert, so
 * a key that is written is never deleted.
 */
final class Mutations {
    /** A row, a partition's static values, or one entry of a collected column in a row. */
    private record Place(
            List<Object> key,
            @Nullable String column,
            @Nullable Object entry) {
        Place(List<Object> key) {
            this(key, null, null);
        }
    }

    /** Rows that fold into the same place differ only in their timestamps, which decide between them. */
    private record Version(Place place, long timestamp) {}

    private final TableDesign table;
    private final List<Slot> key;
    private final Instant now;
    private final long timestamp;
    private final Map<Place, Statement> removals = new LinkedHashMap<>();
    private final Set<Place> kept = new HashSet<>();
    private final Map<Statement, Set<Version>> written = new HashMap<>();
    private final Set<Place> listsWritten = new HashSet<>();
    private final List<Bound> writes = new ArrayList<>();
    private final List<Bound> late = new ArrayList<>();

    Mutations(TableDesign table, Instant now, long timestamp) {
        this.table = table;
        this.key = table.shape().key();
        this.now = now;
        this.timestamp = timestamp;
    }

    void remove(TableChange.OfRows change, List<JoinedRow> rows) {
        for (Place place : placesOf(change, rows)) {
            removals.put(place, requireNonNull(change.removal()).statement());
        }
    }

    void write(TableChange.OfRows change, List<JoinedRow> rows) {
        if (!rows.isEmpty()) {
            List<Place> places = placesOf(change, rows);
            change.writes().forEach(statement -> write(statement, rows, places));
        }
    }

    /** To a partition that the row does not name. */
    void writeStatics(TableChange.OfRows change, JoinedRow row, List<Object> partition) {
        change.writes().forEach(statement -> write(statement, List.of(row), List.of(new Place(partition))));
    }

    private void write(RowStatement statement, List<JoinedRow> rows, List<Place> places) {
        Set<Version> versions = written.computeIfAbsent(statement.statement(), first -> new HashSet<>());
        List<Slot> lists = listsSetBy(statement);
        for (int i = 0; i < rows.size(); i++) {
            JoinedRow row = rows.get(i);
            Place place = places.get(i);
            Cells.requireKey(table.table(), place.key());
            int ttl = row.ttl(statement.life(), now);
            Version version = new Version(place, timestampOf(row));
            if (ttl >= 0 && versions.add(version)) {
                kept.add(place);
                boolean again = false;
                for (Slot list : lists) {
                    again |= !listsWritten.add(new Place(place.key(), list.name(), null));
                }
                (again ? late : writes)
                        .add(new Bound(
                                statement.statement(),
                                row.cells(statement.markers(), place.key()),
                                ttl,
                                version.timestamp()));
            }
        }
    }

    private List<Slot> listsSetBy(RowStatement statement) {
        List<Slot> lists = new ArrayList<>();
        for (Slot slot : statement.markers()) {
            if (slot.content() instanceof Content.Value
                    && slot.content().type() instanceof CqlType.ListOf
                    && slot.type().isMultiCell()
                    && table.shape().newest() == null) {
                lists.add(slot);
            }
        }
        return lists;
    }

    private long timestampOf(JoinedRow row) {
        Term newest = table.shape().newest();
        return newest == null
                ? timestamp
                : Times.instantOf(requireNonNull(row.get(newest))).toEpochMilli() * 1000;
    }

    private List<Place> placesOf(TableChange.OfRows change, List<JoinedRow> rows) {
        Impact impact = change.impact();
        Slot collection = impact.collection();
        boolean onlyStatics = impact.effect() == TableChange.Effect.UPDATE
                && impact.assigned().stream().allMatch(slot -> slot.kind() == ColumnKind.STATIC);
        List<Slot> columns = onlyStatics ? table.shape().slots(ColumnKind.PARTITION) : key;
        List<Place> places = new ArrayList<>(rows.size());
        for (JoinedRow row : rows) {
            places.add(
                    collection == null
                            ? new Place(row.key(columns))
                            : new Place(
                                    row.key(key),
                                    collection.name(),
                                    Cells.pack(((Content.Collected) collection.content()).identity(), row::get)));
        }
        return places;
    }

    /** The removals of what is not written again, then the writes. A removed row takes its entries along. */
    List<Bound> batched() {
        removals.keySet().removeIf(kept::contains);
        List<Bound> batch = new ArrayList<>();
        removals.forEach((place, removal) -> {
            if (place.entry() == null || !removals.containsKey(new Place(place.key()))) {
                List<@Nullable Object> values = new ArrayList<>(place.key());
                if (place.entry() != null) {
                    values.add(0, Set.of(place.entry()));
                }
                batch.add(new Bound(removal, values, 0, timestamp));
            }
        });
        batch.addAll(writes);
        return batch;
    }

    /** What must follow the batch: at one timestamp, a list that is set twice holds its elements twice. */
    List<Bound> late() {
        return late;
    }
}
