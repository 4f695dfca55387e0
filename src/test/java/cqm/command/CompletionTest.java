package cqm.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    private static final String MODEL =
            "entity User (id uuid key, name text)\nquery users: select name from User where id = ?";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "why us|users",
                "/WHY users.n|users.name",
                "export cql --st|--statements",
                "drop query u|users",
                "alter User drop n|name",
                "rename User.n|User.name",
                "open hot|hotel",
                "feedback v|verbose"
            })
    void argumentsComplete(String line, String word) {
        try (Console console = Console.with(MODEL)) {
            assertThat(console.context()
                            .commands()
                            .complete(console.context(), line)
                            .orElseThrow()
                            .choices())
                    .extracting(Choices.Choice::word)
                    .containsOnlyOnce(word);
        }
    }

    @Test
    void aKindNarrowsWhatCompletesAndARelationshipGoesByItsRole() {
        try (Console console = Console.with(MODEL + "\nentity Post (id int key)\nrelate User.posts 1:n Post.user")) {
            Commands commands = console.context().commands();
            assertThat(commands.complete(console.context(), "drop relate ")
                            .orElseThrow()
                            .choices())
                    .extracting(Choices.Choice::word)
                    .containsExactly("User.posts");
        }
    }
}
