package cqm.render.plan;

import cqm.design.cost.ReadCost;
import cqm.design.plan.Argument;
import cqm.design.plan.ClientStep;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.design.size.Figures;
import cqm.model.Condition;
import cqm.render.Wording;
import cqm.render.plan.PlanStep.Op;
import java.util.ArrayList;
import java.util.List;

/** A read plan as a list of steps. */
public final class ReadSteps {
    private static final String LATER = " instead, for each page after the first";

    private final List<PlanStep> steps = new ArrayList<>();
    private final ReadCost cost;

    private ReadSteps(ReadCost cost) {
        this.cost = cost;
    }

    static List<PlanStep> of(ReadPlan plan) {
        return of(plan, ReadCost.of(plan));
    }

    public static List<PlanStep> of(ReadPlan plan, ReadCost cost) {
        ReadSteps built = new ReadSteps(cost);
        for (Read read : plan.reads()) {
            built.read(read, "");
        }
        for (ClientStep step : plan.steps()) {
            if (step instanceof ClientStep.Resume resume) {
                resume.reads().forEach(read -> built.read(read, LATER));
            }
        }
        for (ClientStep step : plan.steps()) {
            if (step instanceof ClientStep.Join join) {
                built.read(
                        join.read(), join.required() ? " for each row, dropping those with no match" : " for each row");
            } else {
                built.steps.add(inClient(step, plan));
            }
        }
        return built.steps;
    }

    private void read(Read read, String when) {
        List<String> markers = new ArrayList<>();
        for (int i = 0; i < read.arguments().size(); i++) {
            Argument argument = read.arguments().get(i);
            if (argument instanceof Argument.EachBucket each && each.directory() != null) {
                read(each.directory(), when.equals(LATER) ? when : " for the buckets in use");
            }
            if (read.select().written() == null) {
                markers.add(argument.toString());
            }
        }
        String how = switch (read.access()) {
            case KEYED -> "read ";
            case LOCAL_INDEX -> "ask the index of ";
            case INDEX -> "ask every node's index of ";
            case SCAN -> "scan all of ";
        };
        String skips = read.skipsStaticRow() ? ", skipping a row that has only static values" : "";
        steps.add(
                new PlanStep(Op.READ, how + read.table().name() + when + skips, read.select(), markers, costOf(read)));
        if (read.filter().comparisons().findAny().isPresent()) {
            steps.add(filter(read.filter()));
        }
    }

    private String costOf(Read read) {
        for (ReadCost.Part part : cost.parts()) {
            if (part.read() == read) {
                return PlanStep.touching(part.partitions(), part.rows());
            }
        }
        return "";
    }

    private static PlanStep filter(Condition condition) {
        return PlanStep.inClient(Op.FILTER, "keep the rows where " + condition);
    }

    private static PlanStep inClient(ClientStep step, ReadPlan plan) {
        if (step instanceof ClientStep.Merge merge) {
            return PlanStep.inClient(Op.MERGE, "merge the reads in order of " + Wording.list(merge.order()));
        }
        if (step instanceof ClientStep.Deduplicate same) {
            boolean ofBranches = plan.reads().size() > 1 && !same.on().equals(plan.outputs());
            return PlanStep.inClient(
                    ofBranches ? Op.MERGE : Op.AGGREGATE, "keep one row for each " + Wording.list(same.on()));
        }
        if (step instanceof ClientStep.Filter filter) {
            return filter(filter.condition());
        }
        if (step instanceof ClientStep.Group group) {
            String work = group.aggregates().isEmpty()
                    ? "keep one row"
                    : (group.partial() ? "combine the stored totals into " : "compute ")
                            + Wording.list(group.aggregates());
            return PlanStep.inClient(
                    Op.AGGREGATE, work + (group.by().isEmpty() ? "" : " for each " + Wording.list(group.by())));
        }
        if (step instanceof ClientStep.Newest newest) {
            return PlanStep.inClient(
                    Op.AGGREGATE,
                    "keep the row with the latest " + newest.time()
                            + (newest.by().isEmpty() ? "" : " for each " + Wording.list(newest.by())));
        }
        if (step instanceof ClientStep.Sort sort) {
            return PlanStep.inClient(Op.SORT, "sort by " + Wording.list(sort.order()));
        }
        if (step instanceof ClientStep.Resume resume) {
            return PlanStep.inClient(
                    Op.FILTER, "skip the rows up to the cursor (" + Wording.list(resume.order()) + ")");
        }
        return PlanStep.inClient(Op.LIMIT, "stop after " + Figures.count(((ClientStep.Limit) step).rows(), "row"));
    }
}
