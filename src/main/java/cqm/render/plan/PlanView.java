package cqm.render.plan;

import cqm.design.cost.ReadCost;
import cqm.design.cost.WriteCost;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.WritePlan;
import cqm.design.size.Figures;
import cqm.design.size.Spread;
import cqm.render.Wording;
import cqm.render.terminal.Output;
import cqm.render.terminal.Style;
import cqm.render.terminal.Text;
import cqm.render.terminal.TextTable;
import java.util.List;
import java.util.regex.Pattern;

/** What {@code explain} shows: the steps with their CQL, and what they touch. */
public final class PlanView {
    private static final Pattern BEFORE_CLAUSE = Pattern.compile(" (?=(FROM|WHERE|VALUES|USING|SET|IF|ORDER|LIMIT) )");

    private PlanView() {}

    public static void print(Output out, QueryPlan plan) {
        ReadCost cost = ReadCost.of(plan);
        out.heading(Text.of("query ").plus(Style.STRONG, plan.query().name().text()), cost.summary());
        Output body = out.indented(2);
        steps(body, ReadSteps.of(plan.plan(), cost));
        body.table(totals(cost));
    }

    public static TextTable totals(ReadCost cost) {
        TextTable totals = new TextTable();
        total(totals, "partitions read", cost.partitions());
        if (!cost.rowsPassed().largest().isUnknown()) {
            total(totals, "rows read", cost.rowsPassed());
            total(totals, "rows returned", cost.rowsReturned());
        }
        return totals;
    }

    public static void print(Output out, WritePlan plan) {
        WriteCost cost = WriteCost.of(plan);
        out.heading(Text.of("write ").plus(Style.STRONG, plan.write().name().text()), summary(plan));
        Output body = out.indented(2);
        steps(body, WriteSteps.of(plan, cost));
        WriteSteps.remarks(plan).forEach(body::line);
        body.table(totals(cost));
    }

    public static TextTable totals(WriteCost cost) {
        TextTable totals = new TextTable();
        total(totals, "reads first", cost.reads());
        total(totals, "rows written", cost.rows());
        total(totals, "partitions written", cost.partitions());
        return totals;
    }

    /** {@code 2 reads, then 3 tables}. */
    public static String summary(WritePlan plan) {
        long reads = reads(plan);
        return (reads == 0 ? "" : Figures.count((double) reads, "read") + ", then ")
                + Figures.count(plan.tables().size(), "table");
    }

    public static long reads(WritePlan plan) {
        return plan.fetches().stream().filter(fetch -> fetch.plan() != null).count();
    }

    private static void total(TextTable totals, String what, Spread figure) {
        List<String> needs = figure.typical().needs();
        Text text = Text.of(figure.toString());
        totals.row(
                Text.of(Style.FAINT, what),
                needs.isEmpty() ? text : text.plus(Style.FAINT, "; needs " + Wording.some(needs, 2)));
    }

    private static void steps(Output out, List<PlanStep> steps) {
        int digits = Integer.toString(steps.size()).length();
        for (int i = 0; i < steps.size(); i++) {
            PlanStep step = steps.get(i);
            Text number =
                    Text.of(Style.FAINT, (i + 1) + ".").padLeft(digits + 1).plus(" ");
            out.hanging(number, Text.of(step.action()).plus(Style.FAINT, step.costRemark()));
            Output detail = out.indented(number.width() + 2);
            if (step.statement() != null) {
                cql(detail, step.cql());
            }
            if (!step.markers().isEmpty()) {
                detail.hanging(Text.of(Style.FAINT, PlanStep.MARKERS), Text.of(Style.FAINT, step.markerList()));
            }
        }
    }

    /** A statement that is too wide breaks before its clauses. */
    private static void cql(Output out, String statement) {
        List<String> clauses = List.of(BEFORE_CLAUSE.split(statement));
        Text line = Text.of(Style.CODE, clauses.get(0));
        for (String clause : clauses.subList(1, clauses.size())) {
            Text longer = line.plus(Style.CODE, " " + clause);
            if (longer.width() > out.width()) {
                out.message(line);
            }
            line = longer.width() > out.width() ? Text.of(Style.CODE, clause) : longer;
        }
        out.message(line);
    }
}
