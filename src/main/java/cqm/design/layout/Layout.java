package cqm.design.layout;

import cqm.design.keys.Candidate;
import cqm.design.keys.Candidates;
import cqm.design.shape.Rows;
import cqm.model.HandTable;
import cqm.model.Keyspace;
import cqm.reuse.Postings.Letter;
import cqm.reuse.Rounds;
import cqm.reuse.Turn;
import cqm.text.Name;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one design after another. Queries and writes book them through a {@link Reception}, in rounds, and only
 * the families whose bookings have changed are laid out again.
 */
public final class Layout implements Rounds.Play<Family, Booking> {
    /** The round in which hand-made tables stand, and queries that choose their keys get their tables. */
    public static final int KEYS = 0;

    /** The round of all else that queries ask for. Writes have those after it. */
    public static final int GUESTS = 1;

    private final Candidates candidates;
    private final TableBuilder builder;
    private final ObjIntConsumer<Family> afterRound;
    private final Rounds<Family, Booking> bookings = new Rounds<>(this);
    private final IdentityHashMap<Rows, Family> families = new IdentityHashMap<>();
    private final TreeMap<Turn, Site> sites = new TreeMap<>();
    private final Map<Name, Site> handMade = new LinkedHashMap<>();
    private Set<TableDesign> retired = identitySet();

    /** @param afterRound told of each round that a family takes */
    public Layout(@Nullable Keyspace keyspace, Candidates candidates, ObjIntConsumer<Family> afterRound) {
        this.candidates = candidates;
        this.builder = new TableBuilder(keyspace, candidates.habits());
        this.afterRound = afterRound;
    }

    /**
     * The tables, and those of the design before that are no longer among them.
     *
     * @param retired by identity
     */
    public record Built(List<TableDesign> tables, Set<TableDesign> retired) {}

    Candidates candidates() {
        return candidates;
    }

    Family familyOf(Candidate candidate) {
        return families.computeIfAbsent(
                candidate.key().rows(), rows -> new Family(candidates.settings().share()));
    }

    /** In the order of their declarations. */
    Map<Name, Site> handMade() {
        return handMade;
    }

    /** A site for a hand-made table, which must then be booked. */
    public static Site siteOf(HandTable table) {
        return new Site(new Family(false), HandMade.draft(table));
    }

    public void setHandMade(Map<Name, Site> tables) {
        handMade.clear();
        handMade.putAll(tables);
    }

    /**
     * The hand-made tables that a write may read, once the guests have come. One that a query uses is part of the
     * design, so a write reads it rather than add its twin.
     */
    public List<Site> openToWrites() {
        return handMade.values().stream()
                .filter(site -> !candidates.settings().derive()
                        || !bookings.at(GUESTS).to(site.family).isEmpty())
                .toList();
    }

    /** Takes the place of all that the client has booked for this round. */
    void book(Object client, int round, List<Letter<Family, Booking>> letters) {
        bookings.at(round).post(client, letters);
    }

    /** Of every round. */
    public void cancel(Object client) {
        bookings.withdraw(client);
    }

    /** Lays a family out again in the coming rounds, whatever its bookings. */
    public void revisit(Family family) {
        bookings.wake(family);
    }

    public void play(int round) {
        bookings.play(round);
    }

    public boolean endsWith(int round) {
        return bookings.endsWith(round);
    }

    @Override
    public void wake(Family family) {
        for (Site site : family.sites()) {
            sites.remove(site.turn());
            TableBuilder.retire(site, retired);
        }
        family.clear();
    }

    @Override
    public void take(Family family, int round, Collection<Letter<Family, Booking>> letters) {
        family.take(letters);
        afterRound.accept(family, round);
    }

    /** Ends the rounds: names every table, and gives the new ones their schemas and sizes. */
    public Built build() {
        for (Family family : bookings.finish()) {
            family.sites().forEach(site -> sites.put(site.turn(), site));
        }
        Built built = new Built(builder.build(new ArrayList<>(sites.values()), retired), retired);
        retired = identitySet();
        return built;
    }

    private static Set<TableDesign> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
