package cqm.reuse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What senders have to say to recipients. A letter stands until its sender posts again, and a recipient is stirred only
 * if its letters then differ. Senders and recipients are told apart by identity.
 */
public final class Postings<R, M> {
    /** No two that stand have the same recipient and turn. */
    public record Letter<R, M>(R to, Turn turn, M content) {}

    private final IdentityHashMap<Object, List<Letter<R, M>>> sent = new IdentityHashMap<>();
    private final IdentityHashMap<R, SortedMap<Turn, Letter<R, M>>> received = new IdentityHashMap<>();
    private IdentityHashMap<R, R> stirred = new IdentityHashMap<>();

    /** Takes the place of all that the sender has posted before. */
    public void post(Object sender, List<Letter<R, M>> letters) {
        List<Letter<R, M>> earlier = letters.isEmpty() ? sent.remove(sender) : sent.put(sender, letters);
        for (Letter<R, M> letter : letters) {
            Letter<R, M> replaced = received.computeIfAbsent(letter.to(), first -> new TreeMap<>())
                    .put(letter.turn(), letter);
            if (replaced == null || !replaced.content().equals(letter.content())) {
                stirred.put(letter.to(), letter.to());
            }
        }
        if (earlier != null) {
            earlier.forEach(this::withdraw);
        }
    }

    private void withdraw(Letter<R, M> letter) {
        SortedMap<Turn, Letter<R, M>> inbox = received.get(letter.to());
        if (inbox != null && inbox.get(letter.turn()) == letter) {
            inbox.remove(letter.turn());
            stirred.put(letter.to(), letter.to());
            if (inbox.isEmpty()) {
                received.remove(letter.to());
            }
        }
    }

    /** In the order of their turns. */
    public Collection<Letter<R, M>> to(R recipient) {
        SortedMap<Turn, Letter<R, M>> inbox = received.get(recipient);
        return inbox == null ? List.of() : inbox.values();
    }

    /** What the letters to a recipient say, in the order of their turns. */
    public List<M> contents(R recipient) {
        List<M> contents = new ArrayList<>();
        for (Letter<R, M> letter : to(recipient)) {
            contents.add(letter.content());
        }
        return contents;
    }

    /** Those stirred since the last call, in no order. */
    public Set<R> takeStirred() {
        Set<R> taken = stirred.keySet();
        stirred = new IdentityHashMap<>();
        return taken;
    }

    boolean isQuiet() {
        return received.isEmpty() && stirred.isEmpty();
    }
}
