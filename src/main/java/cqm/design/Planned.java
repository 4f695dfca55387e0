package cqm.design;

import cqm.design.layout.Seat;
import cqm.design.layout.Seating;
import cqm.design.layout.TableDesign;
import cqm.reuse.Memo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The plan of one query or write. It stays the same object for as long as what it is made from does. */
final class Planned<P> {
    private final Memo memo = new Memo();
    private @Nullable P plan;
    private TableDesign[] tables = {};

    /** The last plan made, unless it has been dropped or one of its tables has retired. */
    @Nullable
    P current(Set<TableDesign> retired) {
        for (TableDesign table : tables) {
            if (retired.contains(table)) {
                plan = null;
            }
        }
        return plan;
    }

    void drop() {
        plan = null;
    }

    /**
     * @param changed the tables that it changes, with their directories
     * @param basis all else that the plan is made from
     */
    P make(List<Seating> seatings, List<TableDesign> changed, Object basis, Supplier<P> planner) {
        List<TableDesign> used = new ArrayList<>(changed);
        List<Object> parts = new ArrayList<>();
        parts.add(basis);
        for (Seating seating : seatings) {
            for (Seat seat : seating.seats()) {
                parts.add(seat.tenancy());
                used.add(seat.table());
                if (seat.directory() != null) {
                    used.add(seat.directory());
                }
            }
        }
        parts.addAll(used);
        tables = used.toArray(new TableDesign[0]);
        memo.startRun();
        P made = memo.get("plan", parts, planner);
        plan = made;
        return made;
    }
}
