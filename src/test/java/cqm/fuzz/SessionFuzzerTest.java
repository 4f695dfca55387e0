package cqm.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cqm.command.Command;
import cqm.command.Commands;
import cqm.command.Console;
import cqm.command.Mode;
import cqm.command.User;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fuzzer's seeds, which include the inputs that once failed. */
class SessionFuzzerTest {
    static List<Path> seeds() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz/session"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSeedPasses(Path seed) throws IOException {
        SessionFuzzer.fuzzerTestOneInput(Files.readAllBytes(seed));
    }

    @Test
    void aFaultIsAFinding() {
        Command faulty = Command.declare("faulty", Command.Group.LOOK, Command.Kind.LOOKS, "fails")
                .runs((context, arguments) ->
                        context.remark(arguments.optional(0).orElseThrow()));
        Commands commands = new Commands(List.of(() -> List.of(faulty)));
        try (Console console = new Console(commands, User.ABSENT, Mode.GUARDED, FileSystems.getDefault())) {
            String answer = console.enter("faulty");
            assertThatThrownBy(() -> SessionFuzzer.judge(answer))
                    .hasStackTraceContaining("at cqm.SessionFuzzerTest.java:");
        }
    }

    @Test
    void theFuzzerCannotWriteToTheRealDisk(@TempDir Path folder) throws IOException {
        String input = "open m\n\nsave " + folder.resolve("m.cqm") + "\n\nexport cql " + folder.resolve("m.cql");
        SessionFuzzer.fuzzerTestOneInput(input.getBytes(StandardCharsets.UTF_8));
        assertThat(folder).isEmptyDirectory();
    }
}
