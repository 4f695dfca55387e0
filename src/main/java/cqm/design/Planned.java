package cqm.design;

import cqm.design.layout.TableDesign;
import cqm.reuse.Memo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plan of one query or write. It stays the same object for as long as what it is made from does. */
final class Planned<P> {
    private final Memo plans = new Memo();
    private final Memo pieces = new Memo();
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
     * @param parts all that the plan is made from, its tables among them
     * @param planner given a memo for the pieces that the next plan may use again
     */
    P make(List<Object> parts, Function<Memo, P> planner) {
        List<TableDesign> used = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof TableDesign table) {
                used.add(table);
            }
        }
        tables = used.toArray(new TableDesign[0]);
        plans.startRun();
        P made = plans.get("plan", parts, () -> {
            pieces.startRun();
            return planner.apply(pieces);
        });
        plan = made;
        return made;
    }
}
