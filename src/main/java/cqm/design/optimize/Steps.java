package cqm.design.optimize;

import static java.util.Objects.requireNonNull;

import cqm.design.Design;
import cqm.model.Entity;
import cqm.model.QueryOptions;
import cqm.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that are worth trying from one design. */
final class Steps {
    private static final int MOST_PAIRED = 24;

    private final Workload workload;
    private final Map<Name, Ledger.ReadPrice> reads = new HashMap<>();
    private final List<Move> moves = new ArrayList<>();

    /** Leaves out each move whose slower reads cost more than all the writes to its table do. */
    Steps(Workload workload, int[] picks, boolean capped) {
        this.workload = workload;
        Design design = workload.design(workload.whole(), picks);
        Ledger ledger = workload.whole().ledger();
        Savings savings = new Savings(ledger.writes(design));
        ledger.reads(design).forEach(read -> reads.put(read.plan().query().name(), read));
        for (Workload.Choice choice : workload.choices()) {
            Ledger.ReadPrice read = requireNonNull(reads.get(choice.query().name()));
            double saving = savings.without(read.plan().table());
            int now = picks[choice.index()];
            // Under a cap a dearer design may be needed, and taking an option back can make the read itself cheaper.
            boolean any = capped || !choice.variants().get(now).chosen().isEmpty();
            for (int pick = 0; pick < choice.variants().size(); pick++) {
                Move move = new Move(choice.index(), pick);
                if (pick != now && (any || (saving > 0 && workload.leastWeight(move) - read.weight() < saving))) {
                    moves.add(move);
                }
            }
        }
    }

    List<List<Move>> single() {
        return byNeighbourhood(moves.stream().map(List::of));
    }

    /** A copy, or a table, goes only when every query that needs it lets go. */
    List<List<Move>> together() {
        Map<List<Object>, List<Move>> groups = new LinkedHashMap<>();
        for (Move move : moves) {
            Variant variant = workload.variantOf(move);
            List<Object> kind = variant.chosen().stream()
                    .<Object>map(option -> option instanceof QueryOptions.Lookup lookup
                            ? lookup.node().entity()
                            : option)
                    .toList();
            String table = requireNonNull(reads.get(variant.query().name()))
                    .plan()
                    .table()
                    .name();
            groups.computeIfAbsent(List.of(kind, table), unseen -> new ArrayList<>())
                    .add(move);
            if (kind.size() == 1 && kind.get(0) instanceof Entity) {
                groups.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(move);
            }
        }
        return byNeighbourhood(
                groups.values().stream().filter(group -> group.size() > 1).distinct());
    }

    /** Those of one neighbourhood follow each other, and find its designer warm. */
    private List<List<Move>> byNeighbourhood(Stream<List<Move>> steps) {
        return steps
                .collect(Collectors.groupingBy(workload::around, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Every two moves of different queries, if there are few. */
    List<List<Move>> pairs() {
        List<List<Move>> pairs = new ArrayList<>();
        for (int i = 0; i < moves.size() && moves.size() <= MOST_PAIRED; i++) {
            for (Move other : moves.subList(i + 1, moves.size())) {
                if (other.choice() != moves.get(i).choice()) {
                    pairs.add(List.of(moves.get(i), other));
                }
            }
        }
        return pairs;
    }
}
