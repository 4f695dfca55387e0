package cqm.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import cqm.command.Choices;
import cqm.command.Console;
import cqm.command.Context;
import cqm.command.Mode;
import cqm.command.User;
import cqm.fixture.Dice;
import cqm.fixture.RandomScript;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Types commands as Tab offers them into random models, which reaches further than the fuzzer's random bytes do. */
class RandomCommandsTest {
    private static final int COMMANDS = 40;

    /** Those that are slow have tests of their own, and the others would leave the model or the file. */
    private static final Set<String> LEFT_OUT =
            Set.of("verify", "optimize", "learn", "replay", "open", "save", "reset", "exit", "quit");

    @Test
    void noCommandFaultsAndWhatIsSavedOpensAsItWas() throws IOException {
        for (int seed = 0; seed < Dice.seeds(6); seed++) {
            Random random = new Random(seed);
            try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
                    Console console = new Console(SessionFuzzer.OFFLINE, User.ABSENT, Mode.GUARDED, disk);
                    Console later = new Console(SessionFuzzer.OFFLINE, User.ABSENT, Mode.GUARDED, disk)) {
                Files.writeString(disk.getPath("m.cqm"), RandomScript.of(seed));
                console.enter("open m.cqm");
                StringBuilder story = new StringBuilder("seed " + seed);
                for (int i = 0; i < COMMANDS; i++) {
                    String line = line(console.context(), random);
                    assertThat(console.enter(line))
                            .as("%s", story.append('\n').append(line))
                            .doesNotContain("error[internal]");
                }
                console.ok("save m.cqm --force");
                later.enter("open m.cqm");
                assertThat(later.ok("export cql --statements").lines())
                        .as("%s", story)
                        .containsExactlyInAnyOrderElementsOf(
                                console.ok("export cql --statements").lines().toList());
            }
        }
    }

    private static String line(Context context, Random random) {
        List<String> names = context.commands().names().stream()
                .filter(name -> !LEFT_OUT.contains(name))
                .toList();
        String line = names.get(random.nextInt(names.size()));
        for (int words = random.nextInt(1, 4); words > 0; words--) {
            List<Choices.Choice> choices = context.commands()
                    .complete(context, line + " ")
                    .orElseThrow()
                    .choices();
            if (!choices.isEmpty()) {
                line += " " + choices.get(random.nextInt(choices.size())).word();
            }
        }
        String fresh = " z" + random.nextInt(3);
        if (line.endsWith(" add")) {
            return line + fresh + " int";
        }
        return line.startsWith("rename") ? line + fresh : line;
    }
}
