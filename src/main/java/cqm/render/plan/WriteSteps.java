package cqm.render.plan;

import static java.util.Objects.requireNonNull;

import cqm.cql.BatchKind;
import cqm.cql.Statement;
import cqm.design.cost.ChangeCost;
import cqm.design.cost.WriteCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.Read;
import cqm.design.plan.ReadPlan;
import cqm.design.plan.TableChange;
import cqm.design.plan.WritePlan;
import cqm.design.shape.Content;
import cqm.design.shape.Shape;
import cqm.design.shape.Slot;
import cqm.design.size.Figures;
import cqm.model.Term;
import cqm.render.Wording;
import cqm.render.plan.PlanStep.Op;
import java.util.ArrayList;
import java.util.List;

/** A write plan as a list of steps: fetches, claims, the guard, then the changes. */
public final class WriteSteps {
    private final List<PlanStep> steps = new ArrayList<>();
    private final WriteCost cost;

    private WriteSteps(WriteCost cost) {
        this.cost = cost;
    }

    public static List<PlanStep> of(WritePlan plan, WriteCost cost) {
        WriteSteps built = new WriteSteps(cost);
        plan.fetches().forEach(built::fetch);
        for (WritePlan.Claim claim : plan.claims()) {
            built.add(
                    "claim the value in " + claim.table().name() + ", and stop if it is taken",
                    claim.table(),
                    claim.take());
        }
        WritePlan.Guard guard = plan.guard();
        if (guard != null) {
            built.add(
                    "update " + guard.table().name() + " if nobody else has; otherwise start again",
                    guard.table(),
                    guard.update());
        }
        plan.changes().forEach(built::change);
        for (WritePlan.Claim claim : plan.claims()) {
            built.add(
                    "only if the write is refused, give back its claim in "
                            + claim.table().name(),
                    claim.table(),
                    claim.release());
        }
        return built.steps;
    }

    /** What follows the steps: what the caller supplies, and how the changes are sent. */
    public static List<String> remarks(WritePlan plan) {
        List<String> remarks = new ArrayList<>();
        for (WritePlan.Fetch fetch : plan.fetches()) {
            if (fetch.plan() == null) {
                remarks.add("the caller supplies, of the " + fetch.entity() + ": "
                        + Wording.list(fetch.fields().isEmpty() ? fetch.entity().key() : fetch.fields()));
            }
        }
        remarks.add(sending(plan));
        remarks.remove("");
        return remarks;
    }

    /** How the changes are sent; may be empty. */
    public static String sending(WritePlan plan) {
        if (plan.batch() == BatchKind.LOGGED) {
            boolean totals = plan.tables().stream()
                    .anyMatch(table -> table.shape().grain().holdsTotals());
            boolean large = WriteCost.of(plan).batchBytes().largest().after(Figures.YEAR) > BatchKind.MOST_BYTES;
            return "the changes go in one logged batch" + (large ? ", or separately when they are over 40 KB" : "")
                    + (totals ? ", and the totals follow by themselves" : "");
        }
        return plan.changes().size() > 1 ? "the changes are sent separately" : "";
    }

    private void fetch(WritePlan.Fetch fetch) {
        ReadPlan plan = fetch.plan();
        if (plan == null) {
            return;
        }
        String touched = "";
        for (WriteCost.FetchCost part : cost.fetches()) {
            touched = part.fetch() == fetch ? PlanStep.touching(part.partitions(), part.rows()) : touched;
        }
        for (PlanStep step : ReadSteps.of(plan)) {
            boolean own = step.statement() == plan.reads().get(0).select();
            steps.add(
                    own
                            ? new PlanStep(
                                    step.op(),
                                    step.description() + purpose(fetch),
                                    step.statement(),
                                    step.markers(),
                                    touched)
                            : step);
        }
    }

    private static String purpose(WritePlan.Fetch fetch) {
        if (fetch.by() instanceof WritePlan.ByReference by) {
            boolean probe = requireNonNull(fetch.plan()).reads().get(0).select().limit() != null;
            return (probe ? ", and stop if there is any " : " to find each ") + fetch.entity() + " of the "
                    + by.reference().target();
        }
        return fetch.by() instanceof WritePlan.ByCondition by
                ? " to find each " + fetch.entity() + " where " + by.condition()
                : " to get the " + fetch.entity();
    }

    private void change(TableChange change) {
        String touched = "";
        for (ChangeCost part : cost.changes()) {
            touched = part.change() == change ? PlanStep.touching(part.partitions(), part.rows()) : touched;
        }
        Read partitions = change instanceof TableChange.OfRange range
                ? range.range()
                : ((TableChange.OfRows) change).partitions();
        List<String> where = List.of();
        if (partitions != null) {
            List<PlanStep> reads = ReadSteps.of(new ReadPlan(List.of(partitions), List.of(), List.of()));
            steps.addAll(reads.subList(0, reads.size() - 1));
            where = reads.get(reads.size() - 1).markers();
        }
        for (Statement statement : change.statements()) {
            // The statement ends in the where clause of that read, whose markers tell of each bucket and shard.
            List<String> markers = markers(change.table().shape(), statement);
            markers.subList(markers.size() - where.size(), markers.size()).clear();
            markers.addAll(where);
            if (statement instanceof Statement.Delete delete
                    && change.statements().size() > 1) {
                markers.subList(markers.size() - delete.where().size(), markers.size())
                        .replaceAll(key -> "the old " + key);
            }
            steps.add(new PlanStep(opOf(statement), describe(change, statement), statement, markers, touched));
            touched = "";
        }
    }

    private static String describe(TableChange change, Statement statement) {
        String table = change.table().name();
        Shape.Grain grain = change.table().shape().grain();
        Op op = opOf(statement);
        if (grain == Shape.Grain.ROLLUP) {
            return switch (op) {
                case READ -> "read the group's totals in " + table;
                case INSERT -> "if there are none, start them in " + table;
                default -> "otherwise update them in " + table + ", and start again if they have changed";
            };
        }
        if (grain == Shape.Grain.COUNTER) {
            return "add to the counters in " + table;
        }
        if (!(change instanceof TableChange.OfRows rows)) {
            return (change.effect() == TableChange.Effect.DELETE_RANGE ? "delete a range from " : "delete from ")
                    + table;
        }
        boolean removes = rows.removal() != null && rows.removal().statement() == statement;
        String unless = removes && !rows.writes().isEmpty() ? ", unless the same key is written again" : "";
        Slot collection = rows.impact().collection();
        if (collection != null) {
            return (removes ? "remove the old entry from " : "put the entry into ") + table + "." + collection.name()
                    + unless;
        }
        if (removes) {
            return (unless.isEmpty() ? "delete from " : "delete any old row from ") + table + unless;
        }
        if (rows.partitions() != null) {
            return "update each partition of " + table + " that holds the value";
        }
        String only = Wording.only(change.table().shape());
        return (op == Op.INSERT ? "insert into " : "update ") + table + (only.isEmpty() ? "" : " if " + only);
    }

    private void add(String description, TableDesign table, Statement statement) {
        steps.add(new PlanStep(opOf(statement), description, statement, markers(table.shape(), statement), ""));
    }

    private static Op opOf(Statement statement) {
        if (statement instanceof Statement.Select) {
            return Op.READ;
        }
        return statement instanceof Statement.Insert
                ? Op.INSERT
                : statement instanceof Statement.Update ? Op.UPDATE : Op.DELETE;
    }

    private static List<String> using(Shape shape, Statement statement) {
        List<String> using = new ArrayList<>();
        if (statement.using().ttl()) {
            using.add("the row's remaining life in seconds");
        }
        if (statement.using().timestamp()) {
            Term newest = shape.newest();
            using.add((newest == null ? "the write time" : Wording.holds(shape, new Content.Value(newest)))
                    + " in microseconds");
        }
        return using;
    }

    private static List<String> markers(Shape shape, Statement statement) {
        List<String> using = using(shape, statement);
        List<String> markers = new ArrayList<>();
        if (statement instanceof Statement.Insert insert) {
            insert.columns().forEach(column -> markers.add(holds(shape, column)));
            markers.addAll(using);
            return markers;
        }
        markers.addAll(using);
        if (statement instanceof Statement.Update update) {
            for (Statement.Assignment assignment : update.set()) {
                String part = switch (assignment.operation()) {
                    case SET -> "";
                    case ADD -> "what to add to ";
                    case REMOVE -> "what to take from ";
                };
                markers.add(part + holds(shape, assignment.column()));
            }
            update.where().forEach(relation -> markers.add(holds(shape, relation.column())));
            update.conditions().forEach(relation -> markers.add(holds(shape, relation.column()) + " as it was read"));
        } else if (statement instanceof Statement.Delete delete) {
            delete.where().forEach(relation -> markers.add(holds(shape, relation.column())));
        } else if (statement instanceof Statement.Select select) {
            select.where().forEach(relation -> markers.add(holds(shape, relation.column())));
        }
        return markers;
    }

    private static String holds(Shape shape, String column) {
        for (Slot slot : shape.slots()) {
            if (slot.name().equals(column)) {
                return Wording.holds(shape, slot.content());
            }
        }
        return column;
    }
}
