package cqm.design.layout;

import static java.util.Objects.requireNonNull;

import cqm.cql.ColumnKind;
import cqm.design.keys.Candidate;
import cqm.design.keys.KeyMatch;
import cqm.design.shape.Content;
import cqm.design.shape.Reason;
import cqm.design.shape.Shape;
import cqm.design.shape.Slot;
import cqm.model.QueryOptions;
import cqm.reuse.Memo;
import cqm.text.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives candidates with the same rows as few tables as serve each no worse than its own would. */
final class Sharing {
    /** Beyond this many equalities, listing their subsets costs more than trying every table. */
    private static final int MOST_SUBSETS = 6;

    /** Keys that serve more come first: a smaller partition key, then more clustering columns that were asked for. */
    private static final Comparator<Sharer> MOST_USEFUL = (one, other) -> one.partition.size() != other.partition.size()
            ? Integer.compare(one.partition.size(), other.partition.size())
            : Integer.compare(other.asked, one.asked);

    /** A candidate, with what sharing asks of it again and again. */
    private static final class Sharer {
        final Candidate candidate;
        final @Nullable Name name;
        final List<Content> partition;
        final Set<Content> values = new LinkedHashSet<>();
        final int asked;
        final boolean choosesPartition;

        /** The column that a key must cluster by to serve its range or order as well as its own does, if any. */
        final @Nullable Content axis;

        Sharer(Candidate candidate) {
            this.candidate = candidate;
            this.name = nameOf(candidate);
            this.partition = candidate.key().slots(ColumnKind.PARTITION).stream()
                    .map(Slot::content)
                    .toList();
            partition.stream().filter(Content.Value.class::isInstance).forEach(values::add);
            List<Slot> clustering = candidate.key().slots(ColumnKind.CLUSTERING);
            this.asked = (int) clustering.stream()
                    .filter(slot -> slot.reason().rule() != Reason.Rule.IDENTITY)
                    .count();
            this.choosesPartition = candidate.options().all().stream()
                    .anyMatch(option -> option instanceof QueryOptions.Partition
                            || option instanceof QueryOptions.Bucket
                            || option instanceof QueryOptions.Shards);
            Reason.Rule first =
                    clustering.isEmpty() ? null : clustering.get(0).reason().rule();
            this.axis = first == Reason.Rule.RANGE
                            || (first == Reason.Rule.ORDER
                                    && candidate.own().match().sorted())
                    ? clustering.get(0).content()
                    : null;
        }
    }

    /** The hosts with one partition key, in the order in which they came. */
    private static final class Hosts {
        final List<Sharer> all = new ArrayList<>();
        final Map<Content, List<Sharer>> byClustering = new HashMap<>();

        void add(Sharer host) {
            all.add(host);
            for (Slot slot : host.candidate.key().slots(ColumnKind.CLUSTERING)) {
                byClustering
                        .computeIfAbsent(slot.content(), first -> new ArrayList<>(2))
                        .add(host);
            }
        }

        List<Sharer> worthTrying(Sharer guest) {
            return guest.axis == null ? all : byClustering.getOrDefault(guest.axis, List.of());
        }
    }

    private final Map<Set<Content>, Hosts> hostsByPartition = new HashMap<>();

    private Sharing() {}

    /** Each table's members, the one that gives it its key and name first. */
    static List<List<Candidate>> groups(List<Candidate> candidates, Memo memo) {
        if (candidates.size() == 1) {
            return List.of(candidates);
        }
        List<Sharer> sharers = new ArrayList<>(candidates.size());
        candidates.forEach(
                candidate -> sharers.add(memo.get("sharer", List.of(candidate), () -> new Sharer(candidate))));
        sharers.sort(MOST_USEFUL);
        Sharing sharing = new Sharing();
        Map<Candidate, Candidate> hosts = new HashMap<>(2 * candidates.size());
        sharers.forEach(guest -> hosts.put(guest.candidate, sharing.hostOf(guest).candidate));
        Map<Candidate, List<Candidate>> groups = new LinkedHashMap<>();
        candidates.forEach(
                candidate -> groups.computeIfAbsent(requireNonNull(hosts.get(candidate)), host -> new ArrayList<>(2))
                        .add(candidate));
        groups.forEach(Sharing::putNamerFirst);
        return List.copyOf(groups.values());
    }

    /** That is the one that asks for a name, or else the first with the table's key. */
    private static void putNamerFirst(Candidate host, List<Candidate> members) {
        for (int i = 0; i < members.size() && members.size() > 1; i++) {
            Candidate member = members.get(i);
            if (nameOf(member) != null || (nameOf(host) == null && member.hasKeyOf(host))) {
                members.add(0, members.remove(i));
                return;
            }
        }
    }

    private Sharer hostOf(Sharer guest) {
        Sharer serving = null;
        for (Sharer host : possibleHosts(guest)) {
            if (!mayShare(host, guest)) {
                continue;
            }
            if (guest.candidate.hasKeyOf(host.candidate)) {
                return host;
            }
            if (serving == null && servesByAnotherKey(host, guest)) {
                serving = host;
            }
        }
        if (serving != null) {
            return serving;
        }
        hostsByPartition.computeIfAbsent(guest.values, unseen -> new Hosts()).add(guest);
        return guest;
    }

    /** A host's partition key is some of the guest's equalities. One constant partition is no home for a keyed read. */
    private List<Sharer> possibleHosts(Sharer guest) {
        if (guest.values.size() > MOST_SUBSETS || guest.values.size() <= 1) {
            return hostsOf(guest.values, guest);
        }
        List<Sharer> hosts = new ArrayList<>();
        List<Content> terms = List.copyOf(guest.values);
        for (int mask = (1 << terms.size()) - 1; mask > 0; mask--) {
            Set<Content> subset = new HashSet<>();
            for (int i = 0; i < terms.size(); i++) {
                if ((mask >> i & 1) == 1) {
                    subset.add(terms.get(i));
                }
            }
            hosts.addAll(hostsOf(subset, guest));
        }
        return hosts;
    }

    private List<Sharer> hostsOf(Set<Content> partition, Sharer guest) {
        Hosts hosts = hostsByPartition.get(partition);
        return hosts == null ? List.of() : hosts.worthTrying(guest);
    }

    private static boolean mayShare(Sharer host, Sharer guest) {
        Shape.Grain grain = guest.candidate.key().grain();
        return grain != Shape.Grain.LATEST
                && grain == host.candidate.key().grain()
                && (guest.name == null || host.name == null || guest.name.equals(host.name));
    }

    private static boolean servesByAnotherKey(Sharer host, Sharer guest) {
        KeyMatch own = guest.candidate.own().match();
        return guest.candidate.key().grain() == Shape.Grain.DETAIL
                && guest.name == null
                && own.keyed()
                && (!guest.choosesPartition || guest.partition.equals(host.partition))
                && guest.candidate.in(host.candidate).match().isAsGoodAs(own);
    }

    static @Nullable Name nameOf(Candidate candidate) {
        return candidate.options().table();
    }
}
