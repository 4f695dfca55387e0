package cqm.design;

import static java.util.Objects.requireNonNull;

import cqm.design.change.Causes;
import cqm.design.keys.Candidates;
import cqm.design.keys.Demand;
import cqm.design.layout.Layout;
import cqm.design.layout.Reception;
import cqm.design.layout.Seating;
import cqm.design.layout.Site;
import cqm.design.layout.TableDesign;
import cqm.design.plan.WritePlan;
import cqm.design.write.Request;
import cqm.design.write.Requirements;
import cqm.design.write.Upkeep;
import cqm.design.write.WritePlanner;
import cqm.model.Query;
import cqm.reuse.Memo;
import cqm.text.Refusal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One write's way from the tables that it must keep up to its plan. */
final class WriteJob {
    /** A table that the write must keep up. */
    record Duty(Site site, Upkeep upkeep) {}

    private record Asked(Requirements requirements, List<Request> requests) {}

    private final Causes write;
    private final long rank;
    private final Layout layout;
    private final Candidates candidates;
    private final Memo memo = new Memo();
    private final Planned<WritePlan> planned = new Planned<>();
    private final Map<Site, Upkeep> upkeeps = new LinkedHashMap<>();
    private final IdentityHashMap<Demand, Supplier<Seating>> seatings = new IdentityHashMap<>();
    private boolean gone;
    private @Nullable Asked asked;
    private @Nullable Refusal refusal;

    WriteJob(Causes write, long rank, Layout layout, Candidates candidates) {
        this.write = write;
        this.rank = rank;
        this.layout = layout;
        this.candidates = candidates;
    }

    Causes write() {
        return write;
    }

    /** It still wakes once, as its duties are taken back. */
    void leave() {
        gone = true;
        layout.cancel(this);
    }

    void clear() {
        memo.startRun();
        planned.drop();
        upkeeps.clear();
        seatings.clear();
        asked = null;
        refusal = null;
    }

    /**
     * Takes on the tables that a round has added or widened, and books for the next round the reads that it then lacks.
     *
     * @param handMade the tables that it may read besides the derived ones
     */
    void take(int round, List<Duty> duties, List<Site> handMade) {
        duties.forEach(duty -> upkeeps.put(duty.site(), duty.upkeep()));
        try (Reception reception = new Reception(layout, this, memo, round + 1, rank)) {
            if (!gone && refusal == null && (asked == null || !duties.isEmpty())) {
                asked = ask();
                book(asked.requests(), false, reception, handMade);
                // A table that finds one write's rows can often serve as another's home, so homes come last.
                reception.standBack();
                book(asked.requests(), true, reception, handMade);
            }
        } catch (Refusal refused) {
            refusal = refused;
        }
    }

    private Asked ask() {
        List<Upkeep> all = List.copyOf(upkeeps.values());
        Requirements requirements = memo.get("requirements", all, () -> new Requirements(write, all));
        // Not remembered as a whole: each run must ask the memo for each demand, to keep it the same object.
        return new Asked(requirements, Request.of(requirements, candidates, memo));
    }

    private void book(List<Request> requests, boolean oneRow, Reception reception, List<Site> handMade) {
        for (Request request : requests) {
            Demand demand = request.demand();
            if (request.oneRow() != oneRow || seatings.containsKey(demand)) {
                continue;
            }
            try {
                seatings.put(
                        demand,
                        reception.helper(
                                demand, request.purpose(), oneRow, request.mayBeHandMade() ? handMade : List.of()));
            } catch (Refusal refused) {
                Query read = demand.query();
                throw new Refusal(
                        refused.code(),
                        "it must read " + read.root() + " where " + read.where() + ", but " + refused.getMessage());
            }
        }
    }

    /** Only once the layout is built. Throws the refusal of a write that has no plan. */
    WritePlan plan(Set<TableDesign> retired) {
        WritePlan current = planned.current(retired);
        if (current != null) {
            return current;
        }
        if (refusal != null) {
            throw refusal;
        }
        Asked last = requireNonNull(asked);
        List<Seating> seated = new ArrayList<>();
        last.requests()
                .forEach(request -> seated.add(
                        requireNonNull(seatings.get(request.demand())).get()));
        List<WritePlanner.Target> targets = new ArrayList<>();
        List<Object> parts = new ArrayList<>(List.of(last.requirements()));
        seated.forEach(seating -> parts.addAll(seating.parts()));
        upkeeps.forEach((site, upkeep) -> {
            TableDesign directory = site.directoryTable();
            targets.add(new WritePlanner.Target(site.table(), directory, upkeep));
            parts.add(site.table());
            if (directory != null) {
                parts.add(directory);
            }
        });
        return planned.make(
                parts, pieces -> WritePlanner.plan(last.requirements(), targets, last.requests(), seated, pieces));
    }
}
