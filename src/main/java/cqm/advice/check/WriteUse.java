package cqm.advice.check;

import cqm.advice.Subject;
import cqm.design.cost.ChangeCost;
import cqm.design.cost.WriteCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.TableChange;
import cqm.design.plan.WritePlan;
import cqm.model.Attribute;
import cqm.model.Write;
import cqm.model.WriteStep;
import cqm.reuse.Memo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A write under review, through one plan after another. */
public final class WriteUse {
    private final Memo costs = new Memo();
    private WritePlan plan;
    private WriteCost cost;
    private final Function<TableDesign, List<QueryUse>> readers;

    /** What the write does to one table. */
    public record Touch(WriteUse write, ChangeCost cost) {
        public TableDesign table() {
            return cost.change().table();
        }

        TableChange.Effect effect() {
            return cost.change().effect();
        }

        /** Rows a second; 0 without a rate. A number of rows that no volume gives counts as one. */
        double rowRate() {
            return write.rate() * Math.max(1, cost.rows().typical().atLeast());
        }
    }

    /** @param readers gives the queries that read a table in the design under review */
    public WriteUse(WritePlan plan, Function<TableDesign, List<QueryUse>> readers) {
        this.readers = readers;
        this.plan = plan;
        this.cost = WriteCost.of(plan, costs);
    }

    /** Takes a new plan of the same write. What that does as before gives equal touches. */
    public WriteUse replanned(WritePlan next) {
        costs.startRun();
        plan = next;
        cost = WriteCost.of(next, costs);
        return this;
    }

    public List<Touch> touches() {
        return cost.changes().stream().map(change -> new Touch(this, change)).toList();
    }

    List<QueryUse> readers(TableDesign table) {
        return readers.apply(table);
    }

    public Write write() {
        return plan.write();
    }

    WritePlan plan() {
        return plan;
    }

    WriteCost cost() {
        return cost;
    }

    /** Runs a second; 0 if it has no rate. */
    double rate() {
        return write().perSecond();
    }

    /** Whether it updates the attribute. */
    boolean changes(Attribute attribute) {
        return write().steps().stream()
                .anyMatch(step -> step instanceof WriteStep.Update update
                        && (update.set().contains(attribute) || update.add().contains(attribute)));
    }

    Subject subject() {
        return Subject.of(write());
    }

    /** The write, the tables of some of its changes, and the queries that read those. */
    List<Subject> subjects(List<Touch> concerned) {
        List<Subject> subjects = new ArrayList<>(List.of(subject()));
        for (Touch touch : concerned) {
            subjects.add(Subject.of(touch.table()));
            readers(touch.table()).forEach(reader -> subjects.add(reader.subject()));
        }
        return subjects;
    }
}
