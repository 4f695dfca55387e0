package cqm.exec.verify;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.data.Answer;
import cqm.data.Outcome;
import cqm.data.Stage;
import cqm.data.StepCall;
import cqm.design.Design;
import cqm.design.Designer;
import cqm.design.plan.ReadPlan;
import cqm.design.plan.WritePlan;
import cqm.design.write.LoadPlans;
import cqm.exec.memory.MemoryStore;
import cqm.exec.read.ReadRunner;
import cqm.exec.write.WriteRunner;
import cqm.model.Query;
import cqm.model.Write;
import java.util.List;
import java.util.Set;

/** A stage whose writes and queries go through the design's plans, on tables in memory. */
final class Deployment extends Stage {
    final Design design = new Designer().design(model);
    private final MemoryStore store = new MemoryStore(design.schema(), world);

    Deployment(String script) {
        super(script);
        assertThat(design.problems()).isEmpty();
    }

    @Override
    protected void load(StepCall call) {
        new WriteRunner(store, world, world)
                .run(new LoadPlans(design.tables()).of(call.instance().entity()), List.of(call));
        super.load(call);
    }

    @Override
    protected Set<Outcome> write(Write write, List<StepCall> calls) {
        WritePlan plan = design.writes().get(model.writes().indexOf(write));
        Outcome outcome = new WriteRunner(store, world, new CallersFacts(world, write)).run(plan, calls);
        super.write(write, calls);
        return Set.of(outcome);
    }

    @Override
    protected List<List<Object>> rows(Query query, List<Object> parameters) {
        ReadPlan plan = design.queries().get(model.queries().indexOf(query)).plan();
        return new ReadRunner(store)
                .run(plan, parameters, null).rows().stream()
                        .map(Answer.of(world, query, parameters)::comparable)
                        .toList();
    }
}
