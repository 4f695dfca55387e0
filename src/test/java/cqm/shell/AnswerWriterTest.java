package cqm.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cqm.text.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;

class AnswerWriterTest {
    @Test
    void controlCCutsOffALongAnswerAndSparesAShortOne() throws IOException {
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        try (DumbTerminal terminal = new DumbTerminal(InputStream.nullInputStream(), shown)) {
            AnswerWriter answers = new AnswerWriter(terminal, () -> {});
            Thread.currentThread().interrupt();
            try {
                answers.write("saved\n");
                assertThatThrownBy(() -> {
                            for (int i = 0; i < 10_000; i++) {
                                answers.write("a line\n");
                            }
                        })
                        .isInstanceOfSatisfying(
                                Refusal.class,
                                refusal -> assertThat(refusal.isCancelled()).isTrue());
            } finally {
                Thread.interrupted();
            }
            answers.flush();
            assertThat(shown.toString(StandardCharsets.UTF_8)).startsWith("saved");
        }
    }
}
