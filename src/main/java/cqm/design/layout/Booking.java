package cqm.design.layout;

import cqm.design.keys.Candidate;
import cqm.design.layout.TableDesign.Purpose;
import java.util.List;

/** What a query, a write or a {@code table} declaration asks of a {@link Family}. */
public sealed interface Booking {
    /** A hand-made table. */
    record Open(Site site) implements Booking {}

    /** A table with the key that a query chose, or with one that is as good. */
    record Share(Candidate branch) implements Booking {}

    /**
     * Any table that serves the path, or else a new one.
     *
     * @param oneRow whether the path must give the whole primary key, as a home or a claim needs
     */
    record Lodge(Candidate guest, Purpose purpose, boolean oneRow) implements Booking {}

    /** A table that the guest has chosen. */
    record Admit(Place place) implements Booking {}

    /**
     * Indexes for a query's branches.
     *
     * @param base the table to add if there is none for them to stand on
     */
    record Index(List<Candidate> branches, Candidate base) implements Booking {}
}
