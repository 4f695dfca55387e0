package cqm.command.core;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.command.Console;
import cqm.command.Mode;
import cqm.command.User;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditCommandTest {
    private static final String MODEL =
            "entity User (id uuid key, name text)\nquery users: select name from User where id = ?";

    /** Somebody who answers each offer to edit with the next of these texts. */
    private static final class Editor implements User {
        final List<String> offered = new ArrayList<>();
        final Iterator<String> answers;

        Editor(String... answers) {
            this.answers = List.of(answers).iterator();
        }

        @Override
        public boolean isPresent() {
            return true;
        }

        @Override
        public String edit(String text, boolean external) {
            offered.add(text);
            return answers.next();
        }
    }

    @Test
    void editOffersAMistakeAgainAndKeepsThePlace() {
        Editor editor =
                new Editor("entity Member (id uuid key, id int)", "entity User (id uuid key, name text, age int)");
        try (Console console = new Console(editor, Mode.GUARDED)) {
            console.ok(MODEL);
            console.enter("edit User");
            assertThat(editor.offered)
                    .containsExactly("entity User (id uuid key, name text)", "entity Member (id uuid key, id int)");
            assertThat(console.ok("list")).isEqualTo(MODEL.replace("name text", "name text, age int") + "\n");
        }
    }

    @Test
    void editingTheWholeModelIsOneStep() {
        String edited = "entity User (id uuid key, name text)\nquery names: select id from User where name = ?";
        try (Console console = new Console(new Editor(edited), Mode.GUARDED)) {
            console.ok(MODEL);
            assertThat(console.ok("edit"))
                    .contains("- table users", "+ table names")
                    .doesNotContain("entity");
            console.ok("undo");
            assertThat(console.ok("list")).isEqualTo(MODEL + "\n");
        }
    }
}
