package cqm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Replays the examples of the manual that need a sandbox. */
class ClusterPageIT {
    private static String between(String page, String start, String end) {
        int from = page.indexOf(start);
        assertThat(from).as(start).isPositive();
        return page.substring(from, page.indexOf(end, from));
    }

    @Test
    void theGatePassesAndItsExplainAnswersAsShown() throws IOException {
        String page = Files.readString(Path.of("docs/cluster.md"));

        String script = between(page, "open students\n", "```") + between(page, "explain students_by_course\n", "...");

        Invocation run = Invocation.withInput(script, "run", "-");

        assertThat(run.status()).as(run.err()).isZero();
        List<String> shown = between(page, "on the sandbox\n  values:", "```")
                .lines()
                .filter(line -> !line.startsWith("  time:"))
                .toList();
        assertThat(run.out().lines()).containsSubsequence(shown);
    }
}
