package cqm.design.optimize;

import cqm.design.Design;
import cqm.design.Designer;
import cqm.model.Model;
import cqm.model.Query;
import cqm.text.Cancellation;
import java.util.List;

/** Some of a model's queries, writes and tables, designed and priced by themselves, under other options each time. */
final class Neighbourhood {
    private final Model part;
    private Designer designer = new Designer();
    private Ledger ledger = new Ledger();

    Neighbourhood(Model part) {
        this.part = part;
    }

    List<Query> queries() {
        return part.queries();
    }

    Ledger ledger() {
        return ledger;
    }

    /** @param queries those that stand in for its own */
    Design design(List<Query> queries) {
        Cancellation.check();
        return designer.design(part.withQueries(queries));
    }

    /** Frees what makes its next design quick. */
    void forget() {
        designer = new Designer();
        ledger = new Ledger();
    }
}
