package cqm.advice.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every kind of finding, gravest first. */
public final class Checks {
    public static final List<Check> ALL = List.of(
            new LostRows(),
            new Unservable(),
            new FullScan(),
            new AllowFiltering(),
            new UnboundedPartition(),
            new LargePartition(),
            new LowCardinality(),
            new HotPartition(),
            new SkewedPartition(),
            new Tombstones(),
            new ManyPartitions(),
            new ManyRows(),
            new ClientSort(),
            new ClientFilter(),
            new ClientJoin(),
            new MutableKey(),
            new WriteFanout(),
            new LargeBatch(),
            new LargeCollection(),
            new CounterDrift(),
            new IndexMisuse(),
            new BrokenWorkflow(),
            new UnusedTable(),
            new SingleRowPartitions(),
            new TimestampIdentity(),
            new LatestFromHistory(),
            new UnplannedCopy(),
            new UnknownVolume());

    /** Warnings about a declaration itself, and not its design. Whoever raises one looks for its {@code allow}. */
    public static final List<String> ON_DECLARATIONS = List.of("ambiguous-number", "bad-ttl", "replaced");

    private static final Map<String, Integer> RANKS = new HashMap<>();

    static {
        ALL.forEach(check -> RANKS.put(check.code(), RANKS.size()));
    }

    private Checks() {}

    /** Whether {@code allow} can accept a warning or finding of this code: any but that of a query with no plan. */
    public static boolean canAllow(String code) {
        return ON_DECLARATIONS.contains(code)
                || byCode(code).filter(check -> !(check instanceof Unservable)).isPresent();
    }

    public static Optional<Check> byCode(String code) {
        int rank = rank(code);
        return rank < 0 ? Optional.empty() : Optional.of(ALL.get(rank));
    }

    /** A code's place in {@link #ALL}; -1, before all, for that of some other error. */
    public static int rank(String code) {
        return RANKS.getOrDefault(code, -1);
    }
}
