package cqm.exec.write;

import cqm.data.Facts;
import cqm.data.Outcome;
import cqm.data.StepCall;
import cqm.design.plan.WritePlan;
import cqm.exec.Store;
import cqm.text.Refusal;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Runs write plans. */
public final class WriteRunner {
    private static final int MOST_ATTEMPTS = 20;

    private final Store store;
    private final InstantSource clock;
    private final Facts caller;

    /**
     * @param clock in whole seconds, as TTLs are
     * @param caller answers the fetches that a plan leaves to its caller, as things stand before the write
     */
    public WriteRunner(Store store, InstantSource clock, Facts caller) {
        this.store = store;
        this.clock = clock;
        this.caller = caller;
    }

    /** @param calls one for each step */
    public Outcome run(WritePlan plan, List<StepCall> calls) {
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Optional<Outcome> outcome = new Writing(plan, store, clock.instant(), caller).attempt(calls);
            if (outcome.isPresent()) {
                return outcome.get();
            }
        }
        throw new Refusal(
                "contention",
                "other writers kept changing the instance that " + plan.write().name() + " guards");
    }
}
