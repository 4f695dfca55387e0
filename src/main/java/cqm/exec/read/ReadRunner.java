package cqm.exec.read;

import cqm.design.plan.ClientStep;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.exec.Store;
import cqm.model.Expression;
import cqm.model.Ordering;
import cqm.model.Term;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs read plans. */
public final class ReadRunner {
    private final Store store;

    public ReadRunner(Store store) {
        this.store = store;
    }

    /**
     * @param rows each with a value for each of the plan's outputs
     * @param cursor for a paged plan whose page is full, where the next page starts
     */
    public record Page(
            List<List<@Nullable Object>> rows, @Nullable List<@Nullable Object> cursor) {}

    public Page run(ReadPlan plan, List<Object> parameters, @Nullable List<@Nullable Object> cursor) {
        ClientStep.Resume resume = null;
        int limit = Integer.MAX_VALUE;
        for (ClientStep step : plan.steps()) {
            resume = step instanceof ClientStep.Resume paged ? paged : resume;
            limit = step instanceof ClientStep.Limit most ? most.rows() : limit;
        }
        List<Read> reads = resume == null || cursor == null ? plan.reads() : resume.reads();
        List<Row> rows = new Reading(store, parameters, cursor)
                .start(reads, plan.steps())
                .get();
        if (resume == null || rows.size() < limit) {
            return new Page(outputs(plan, rows), null);
        }
        List<Expression> order =
                resume.order().stream().map(Ordering::expression).toList();
        return new Page(outputs(plan, rows), rows.get(rows.size() - 1).get(order));
    }

    /** Sends a plan's first requests now, and waits for them only when its rows are asked for. It has no pages. */
    public Supplier<List<List<@Nullable Object>>> start(ReadPlan plan, List<Object> parameters) {
        Supplier<List<Row>> rows = new Reading(store, parameters, null).start(plan.reads(), plan.steps());
        return () -> outputs(plan, rows.get());
    }

    /**
     * The values that a read would be run with, for each key, bucket and shard. Only a directory is read.
     *
     * @param outer the row that its arguments take values from
     */
    public List<List<@Nullable Object>> runs(
            Read read, List<Object> parameters, Function<Term, @Nullable Object> outer) {
        return new Reading(store, parameters, null)
                .lanesOf(read, outer).stream().flatMap(List::stream).toList();
    }

    private static List<List<@Nullable Object>> outputs(ReadPlan plan, List<Row> rows) {
        return rows.stream().map(row -> row.get(plan.outputs())).toList();
    }
}
