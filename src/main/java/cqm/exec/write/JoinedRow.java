package cqm.exec.write;

import cqm.cql.Bound;
import cqm.cql.Values;
import cqm.data.Conditions;
import cqm.design.layout.TableDesign;
import cqm.design.plan.JoinWalk;
import cqm.design.plan.RowStatement;
import cqm.design.shape.Content;
import cqm.design.shape.Rows;
import cqm.design.shape.Slot;
import cqm.exec.Cells;
import cqm.model.Node;
import cqm.model.Term;
import cqm.model.Times;
import cqm.model.Transform;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table's join: an instance at each node, and a value for each element.
 *
 * @param earlier the row before the walk reached {@code node}, which holds the other instances
 */
record JoinedRow(State state, Node node, Id id, @Nullable JoinedRow earlier, Map<Term, Object> elements) {

    /** The rows that the instance is part of. */
    static List<JoinedRow> around(Id start, JoinWalk walk, State state) {
        List<JoinedRow> rows = new ArrayList<>(1);
        if (state.mayExist(start)) {
            new JoinedRow(state, walk.start(), start, null, Map.of()).extend(walk, 0, rows);
        }
        return rows;
    }

    /** Null where an optional path leads nowhere. */
    @Nullable
    Id at(Node wanted) {
        return node == wanted ? id : earlier == null ? null : earlier.at(wanted);
    }

    private void extend(JoinWalk walk, int next, List<JoinedRow> rows) {
        if (next == walk.hops().size()) {
            if (meets(walk.tests())) {
                explode(walk.tests().elements(), rows);
            }
            return;
        }
        JoinWalk.Hop hop = walk.hops().get(next);
        List<Id> reached = reach(hop);
        if (reached.isEmpty() && !hop.inner() && (hop.step().mayBeAbsent() || at(hop.from()) == null)) {
            extend(walk, next + 1, rows);
        }
        for (Id each : reached) {
            new JoinedRow(state, hop.to(), each, this, elements).extend(walk, next + 1, rows);
        }
    }

    private List<Id> reach(JoinWalk.Hop hop) {
        Id from = at(hop.from());
        if (from == null) {
            return List.of();
        }
        if (!hop.step().forward()) {
            return state.holders(hop.step().reference(), from);
        }
        Id target = state.target(from, hop.step().reference());
        return target == null || !state.mayExist(target) ? List.of() : List.of(target);
    }

    private boolean meets(Rows tests) {
        for (Term term : tests.present()) {
            if (get(term) == null) {
                return false;
            }
        }
        for (Rows.Constant constant : tests.only()) {
            Object value = get(constant.term());
            if (value == null
                    || !constant.values()
                            .contains(Values.canonical(constant.term().type(), value))) {
                return false;
            }
        }
        return true;
    }

    private void explode(List<Term> terms, List<JoinedRow> rows) {
        if (terms.isEmpty()) {
            rows.add(this);
            return;
        }
        Term term = terms.get(0);
        Object collection = get(term.plain());
        Stream<?> values = collection == null ? Stream.empty() : Conditions.elements(collection).stream();
        values.map(value -> Values.canonical(term.type(), value)).distinct().forEach(value -> {
            Map<Term, Object> more = new HashMap<>(elements);
            more.put(term, value);
            new JoinedRow(state, node, id, earlier, more).explode(terms.subList(1, terms.size()), rows);
        });
    }

    @Nullable
    Object get(Term term) {
        if (term.transform() == Transform.Simple.ELEMENT) {
            return elements.get(term);
        }
        Id instance = at(term.node());
        return instance == null ? null : term.valueOf(state.value(instance, term.attribute()));
    }

    List<Object> key(List<Slot> slots) {
        List<Object> key = new ArrayList<>(slots.size());
        slots.forEach(slot -> key.add(Cells.ofKey(slot.content(), this::get)));
        return key;
    }

    /** The values for a statement's markers, among which the key columns stand in key order. */
    List<@Nullable Object> cells(List<Slot> markers, List<Object> key) {
        Iterator<Object> keyValues = key.iterator();
        List<@Nullable Object> cells = new ArrayList<>(markers.size());
        for (Slot slot : markers) {
            if (slot.kind().isKey()) {
                cells.add(keyValues.next());
            } else if (slot.content() instanceof Content.Collected folded) {
                cells.add(Cells.entry(folded, this::get));
            } else {
                cells.add(get(((Content.Value) slot.content()).term()));
            }
        }
        return cells;
    }

    /** A statement that is sent by itself, and so takes no timestamp. */
    Bound bind(RowStatement statement, TableDesign table, Instant now) {
        return new Bound(
                statement.statement(),
                cells(statement.markers(), key(table.shape().key())),
                ttl(statement.life(), now),
                0);
    }

    /** Seconds until the first of these ends: 0 for never, as in CQL, and negative if that is now or past. */
    int ttl(List<Rows.Retention> life, Instant now) {
        long least = Long.MAX_VALUE;
        for (Rows.Retention limit : life) {
            Object from = get(limit.from());
            if (from != null) {
                Instant start = Times.instantOf(from);
                Instant end =
                        limit.from().transform() instanceof Transform.TimeInterval period ? period.end(start) : start;
                least = Math.min(least, end.plus(limit.duration()).getEpochSecond() - now.getEpochSecond());
            }
        }
        return least == Long.MAX_VALUE ? 0 : least <= 0 ? -1 : (int) Math.min(least, Integer.MAX_VALUE);
    }
}
