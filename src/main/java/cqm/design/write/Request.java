package cqm.design.write;

import cqm.design.keys.Candidates;
import cqm.design.keys.Demand;
import cqm.design.keys.Demands;
import cqm.design.layout.TableDesign;
import cqm.design.plan.WritePlan;
import cqm.model.Entity;
import cqm.model.Query;
import cqm.model.Term;
import cqm.model.Write;
import cqm.reuse.Memo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * A read or a table that a write lacks, for the layout to find or add.
 *
 * @param mayBeHandMade false for the home of a guarded write, which needs a version column
 */
public record Request(Demand demand, TableDesign.Purpose purpose, boolean oneRow, boolean mayBeHandMade, Use use) {
    /** What the write wants it for. */
    sealed interface Use {}

    record Fetching(Needs.Source source) implements Use {}

    record Claiming(Requirements.Unique unique) implements Use {}

    record Home(Entity entity) implements Use {}

    /** Reads by a reference come first: the table that one adds can often serve as the home too. */
    public static List<Request> of(Requirements requirements, Candidates candidates, Memo memo) {
        Write write = requirements.causes().write();
        Needs needs = requirements.needs();
        boolean derive = candidates.settings().derive();
        Demands.Tables tables = derive ? Demands.Tables.HELPER : Demands.Tables.GIVEN;
        BiFunction<Object, Supplier<Query>, Demand> demand = (identity, query) ->
                memo.get(identity, List.of(write), () -> Demands.of(query.get(), candidates, tables));
        boolean unguarded = requirements.causes().guarded() == null;
        List<Request> indirect = new ArrayList<>();
        List<Request> byKey = new ArrayList<>();
        Set<Entity> homes = new LinkedHashSet<>();
        write.steps().forEach(step -> homes.add(step.entity()));
        for (Needs.Source source : needs.sources()) {
            if (needs.isGiven(source, write.given())) {
                continue;
            }
            List<Term> fields = needs.fields(source);
            boolean probe = requirements.onlyProbes(source);
            Demand read = demand.apply(
                    List.of(source, fields, probe), () -> Fetches.of(write.name(), source, fields, derive, probe));
            if (source.by() instanceof WritePlan.ByKey) {
                homes.add(source.entity());
                byKey.add(new Request(read, TableDesign.Purpose.HOME, true, unguarded, new Fetching(source)));
            } else {
                indirect.add(new Request(read, TableDesign.Purpose.LOOKUP, false, true, new Fetching(source)));
            }
        }
        List<Request> requests = new ArrayList<>(indirect);
        for (Entity entity : derive ? homes : Set.<Entity>of()) {
            Home home = new Home(entity);
            Demand all = demand.apply(
                    home, () -> Fetches.byTerms(write.name(), entity, entity.key(), Needs.fieldsOf(entity)));
            requests.add(new Request(all, TableDesign.Purpose.HOME, true, unguarded, home));
        }
        requests.addAll(byKey);
        for (Requirements.Unique unique : requirements.claims()) {
            Demand owner = demand.apply(
                    unique,
                    () -> Fetches.byTerms(
                            write.name(),
                            unique.entity(),
                            unique.terms(),
                            unique.entity().key()));
            requests.add(new Request(owner, TableDesign.Purpose.LOOKUP, true, true, new Claiming(unique)));
        }
        return requests;
    }
}
