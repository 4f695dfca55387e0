package cqm.model.resolve.domain;

import cqm.model.resolve.Resolution;
import cqm.model.resolve.fault.Unresolved;
import cqm.syntax.Declaration;
import cqm.syntax.Option;
import cqm.syntax.OptionKind;
import cqm.text.Diagnostic;
import cqm.text.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Knows which TTLs Cassandra refuses. */
public final class Lifetimes {
    private static final Duration LONGEST = Duration.ofDays(20 * 365);

    /** The last expiry that a cluster can store with its default settings. */
    private static final Instant LAST_EXPIRY = Instant.ofEpochSecond(Integer.MAX_VALUE - 1);

    private Lifetimes() {}

    public static Duration checked(Option option) {
        Duration ttl = option.duration();
        if (ttl.compareTo(LONGEST) > 0) {
            throw Unresolved.error("bad-ttl", "Cassandra refuses a TTL of more than 20 years", option.span())
                    .hint("leave out `" + option.kind().label() + "` to keep rows for ever");
        }
        return ttl;
    }

    /** The TTLs that end too late. They are warnings, since a script must not stop working as time passes. */
    public static List<Diagnostic> pastLastExpiry(Resolution resolution, Instant now) {
        Duration left = Duration.between(now, LAST_EXPIRY);
        List<Diagnostic> warnings = new ArrayList<>();
        for (Declaration declaration : resolution.declarations()) {
            for (Option option : declaration.options().all()) {
                if (isTtl(option.kind())
                        && !left.isNegative()
                        && option.duration().compareTo(left) > 0
                        && resolution.faultsOf(declaration).isEmpty()) {
                    warnings.add(new Diagnostic(
                            Severity.WARNING,
                            "bad-ttl",
                            "Cassandra refuses a write that expires after 19 January 2038, as one with this TTL would",
                            option.span(),
                            "today it accepts at most " + left.toDays() + "d"));
                }
            }
        }
        return warnings;
    }

    private static boolean isTtl(OptionKind kind) {
        return kind == OptionKind.TTL || kind == OptionKind.TABLE_TTL || kind == OptionKind.KEEP;
    }
}
