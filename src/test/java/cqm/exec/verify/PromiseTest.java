package cqm.exec.verify;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.command.Console;
import cqm.design.Design;
import cqm.design.Designer;
import cqm.fixture.Dice;
import cqm.fixture.RandomScript;
import cqm.fixture.Shrinker;
import cqm.fixture.Sketch;
import cqm.model.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The promise, on random scripts. {@code -Dcqm.seeds=N} runs more of them. */
class PromiseTest {
    @ParameterizedTest
    @CsvSource({"ANY, 60, 80", "TANGLED, 40, 75", "GIVEN, 30, 60"})
    void aDerivedDesignNeverReturnsAWrongAnswer(Sketch.Style style, int seeds, int percentPlanned) {
        long declared = 0;
        long planned = 0;
        long onlyEmpty = 0;
        for (int seed = 0; seed < Dice.seeds(seeds); seed++) {
            String script = RandomScript.of(seed, style);
            Verdict verdict;
            try {
                verdict = Verifier.inMemory(design(script), seed).run();
            } catch (RuntimeException crash) {
                throw new AssertionError(shrunk(script, seed), crash);
            }
            assertThat(verdict.holds()).as(explanation(script, seed)).isTrue();
            declared += script.lines()
                    .filter(line -> line.startsWith("query") || line.startsWith("write"))
                    .count();
            planned += verdict.queries() + verdict.writes();
            onlyEmpty += verdict.onlyEmpty().size();
        }
        assertThat(planned).isGreaterThan(declared * percentPlanned / 100);
        assertThat(onlyEmpty).isLessThan(planned / 20);
    }

    /** Larger than a random script, and with writes as an application would have them. */
    @ParameterizedTest
    @ValueSource(strings = {"clinic", "fleet", "forge", "market"})
    void norDoesThatOfARealisticModel(String name) throws IOException {
        Design design = new Designer()
                .design(Models.of(Files.readString(Path.of("src/test/resources/promise", name + ".cqm"))));
        Verdict verdict = Verifier.inMemory(design, 1).run();
        assertThat(design.problems()).isEmpty();
        assertThat(verdict.failures()).isEmpty();
        assertThat(verdict.onlyEmpty()).isEmpty();
    }

    private static Design design(String script) {
        return new Designer().design(Models.resolve(script).model());
    }

    /** A cut that leaves the script unreadable shows nothing. */
    private static boolean fails(String script, long seed) {
        try {
            return !Verifier.inMemory(design(script), seed).run().holds();
        } catch (AssertionError unreadable) {
            return false;
        } catch (RuntimeException crash) {
            return true;
        }
    }

    private static String shrunk(String script, long seed) {
        return Shrinker.shrink(script, smaller -> fails(smaller, seed)) + "verify --seed " + seed + "\n";
    }

    private static Supplier<String> explanation(String script, long seed) {
        return () -> {
            String small = shrunk(script, seed);
            return small + new Console().enter(small);
        };
    }
}
