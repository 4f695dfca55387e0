package cqm.advice;

import cqm.model.resolve.Resolution;
import cqm.syntax.Allowances;
import cqm.syntax.Declaration;
import cqm.syntax.Option;
import cqm.syntax.OptionKind;
import cqm.syntax.Options;
import cqm.text.Diagnostic;
import cqm.text.Excerpts;
import cqm.text.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Warnings about options that are taken as written, since a script must keep opening, but will hardly do what is meant. */
public final class Doubts {
    /** The last expiry that a cluster can store with its default settings. */
    private static final Instant LAST_EXPIRY = Instant.ofEpochSecond(Integer.MAX_VALUE - 1);

    private final Resolution resolution;
    private final Duration longestTtl;
    private final List<Diagnostic> warnings = new ArrayList<>();
    private @Nullable Allowances allowed;

    private Doubts(Resolution resolution, Instant now) {
        this.resolution = resolution;
        this.longestTtl = Duration.between(now, LAST_EXPIRY);
    }

    /** Those that no {@code allow} accepts, in declaration order. */
    public static List<Diagnostic> of(Resolution resolution, Instant now) {
        Doubts doubts = new Doubts(resolution, now);
        for (Declaration declaration : resolution.declarations()) {
            if (declaration instanceof Declaration.RelateDecl relate) {
                doubts.check(declaration, relate.left().volume());
                doubts.check(declaration, relate.right().volume());
            }
            for (Declaration.Field field : declaration.fields()) {
                doubts.check(declaration, field.marks());
            }
            doubts.check(declaration, declaration.options());
        }
        return doubts.warnings;
    }

    private void check(Declaration declaration, Options options) {
        for (Option option : options.all()) {
            if (option.argument() instanceof Option.Volume volume) {
                check(declaration, volume.figures());
            } else if (option.argument() instanceof Option.Amount amount && amount.mayMeanThousands()) {
                warn(
                        declaration,
                        "ambiguous-number",
                        option,
                        "the point in " + Excerpts.quoted(option.span().text()) + " is read as a decimal point",
                        "for thousands, write `10_000` or `10k`");
            } else if (endsTooLate(option)) {
                warn(
                        declaration,
                        "bad-ttl",
                        option,
                        "Cassandra refuses a write that expires after 19 January 2038, as one with this TTL would",
                        "today it accepts at most " + longestTtl.toDays() + "d");
            }
        }
    }

    private boolean endsTooLate(Option option) {
        OptionKind kind = option.kind();
        return (kind == OptionKind.TTL || kind == OptionKind.TABLE_TTL || kind == OptionKind.KEEP)
                && !longestTtl.isNegative()
                && option.duration().compareTo(longestTtl) > 0;
    }

    private void warn(Declaration declaration, String code, Option option, String message, String hint) {
        if (allowed == null) {
            allowed = new Allowances(resolution.declarations());
        }
        boolean accepted = allowed.accept(code, resolution.nameOf(declaration)) || allowed.acceptOn(code, declaration);
        // A doubtful number may be the very cause of a fault, while a TTL of a faulty declaration reaches no table.
        if (!accepted
                && (option.argument() instanceof Option.Amount
                        || resolution.faultsOf(declaration).isEmpty())) {
            warnings.add(new Diagnostic(Severity.WARNING, code, message, option.span(), hint));
        }
    }
}
