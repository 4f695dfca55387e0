package cqm.exec.write;

import cqm.data.Outcome;

/** Ends a write before it has changed anything. */
final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Outcome outcome;

    Refused(Outcome outcome) {
        super(null, null, false, false);
        this.outcome = outcome;
    }

    Outcome outcome() {
        return outcome;
    }
}
