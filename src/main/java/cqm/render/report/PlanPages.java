package cqm.render.report;

import cqm.advice.Subject;
import cqm.design.cost.ReadCost;
import cqm.design.cost.WriteCost;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.Read;
import cqm.design.plan.WritePlan;
import cqm.render.plan.PlanStep;
import cqm.render.plan.PlanView;
import cqm.render.plan.ReadSteps;
import cqm.render.plan.WriteSteps;
import cqm.render.terminal.Style;
import cqm.session.Derivation;
import cqm.session.Spelling;
import cqm.text.Cancellation;
import java.util.List;

/** Each query and write in the review: its declaration, its steps with their CQL, and what they touch. */
final class PlanPages {
    private final Page page;
    private final Derivation derivation;
    private final Anchors anchors;

    PlanPages(Page page, Derivation derivation, Anchors anchors) {
        this.page = page;
        this.derivation = derivation;
        this.anchors = anchors;
    }

    void read(QueryPlan plan) {
        ReadCost cost = ReadCost.of(plan);
        List<TableDesign> tables =
                plan.plan().allReads().stream().map(Read::table).toList();
        introduce("Query", Subject.of(plan.query()), cost.summary(), tables);
        steps(ReadSteps.of(plan.plan(), cost));
        page.table(PlanView.totals(cost));
    }

    void write(WritePlan plan) {
        WriteCost cost = WriteCost.of(plan);
        introduce("Write", Subject.of(plan.write()), PlanView.summary(plan), plan.tables());
        steps(WriteSteps.of(plan, cost));
        WriteSteps.remarks(plan).forEach(remark -> page.paragraph(Phrase.message(remark)));
        page.table(PlanView.totals(cost));
    }

    private void introduce(String kind, Subject subject, String summary, List<TableDesign> tables) {
        Cancellation.check();
        page.heading(3, kind + " " + subject.name(), anchors.of(subject));
        derivation.declarationOf(subject).ifPresent(declaration -> page.code("text", Spelling.body(declaration)));
        List<Phrase> links =
                tables.stream().map(Subject::of).distinct().map(anchors::link).toList();
        page.paragraph(Phrase.of(summary + (links.isEmpty() ? "" : ": ")).plus(Phrase.list(links)));
    }

    private void steps(List<PlanStep> steps) {
        page.items(steps.stream().map(PlanPages::item).toList());
    }

    private static Page.Item item(PlanStep step) {
        return new Page.Item(
                Phrase.message(step.action()).plus(Style.FAINT, step.costRemark()),
                step.cql(),
                Phrase.of(Style.FAINT, step.markers().isEmpty() ? "" : PlanStep.MARKERS + step.markerList()));
    }
}
