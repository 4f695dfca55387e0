package cqm.reuse;

import cqm.text.Cancellation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Parties that take their letters round by round. Only those whose letters differ from the last run's take part in a
 * run: such a party wakes, starts from nothing, and catches up. What the others have posted still stands.
 */
public final class Rounds<P, M> {
    /** What a party does must depend on its letters alone, so that catching up posts nothing new. */
    public interface Play<P, M> {
        void wake(P party);

        void take(P party, int round, Collection<Postings.Letter<P, M>> letters);
    }

    private final Play<P, M> play;
    private final List<Postings<P, M>> rounds = new ArrayList<>();

    /** With the round that each must take next. */
    private Map<P, Integer> awake = new LinkedHashMap<>();

    public Rounds(Play<P, M> play) {
        this.play = play;
    }

    public Postings<P, M> at(int round) {
        while (rounds.size() <= round) {
            rounds.add(new Postings<>());
        }
        return rounds.get(round);
    }

    public void withdraw(Object sender) {
        rounds.forEach(round -> round.post(sender, List.of()));
    }

    /** Makes a party take part in this run, whatever its letters. */
    public void wake(P party) {
        if (awake.putIfAbsent(party, 0) == null) {
            play.wake(party);
        }
    }

    public void play(int round) {
        at(round).takeStirred().forEach(this::wake);
        for (Map.Entry<P, Integer> party : awake.entrySet()) {
            Cancellation.check();
            for (int next = party.getValue(); next <= round; next++) {
                play.take(party.getKey(), next, at(next).to(party.getKey()));
            }
            party.setValue(round + 1);
        }
    }

    /** Whether no later round has anything to tell. */
    public boolean endsWith(int round) {
        return rounds.stream().skip(round + 1L).allMatch(Postings::isQuiet);
    }

    /** Ends the run, and returns those that took part, in no order. */
    public Set<P> finish() {
        if (rounds.stream().anyMatch(round -> !round.takeStirred().isEmpty())) {
            throw new IllegalStateException("a party that was catching up posted something new");
        }
        Set<P> played = awake.keySet();
        awake = new LinkedHashMap<>();
        return played;
    }
}
