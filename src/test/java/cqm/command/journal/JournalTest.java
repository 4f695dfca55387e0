package cqm.command.journal;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.command.Console;
import cqm.session.Spelling;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    @TempDir
    Path folder;

    private Path state;

    @BeforeEach
    void makeStateFolder() throws IOException {
        state = Files.createDirectory(folder.resolve("state"));
    }

    private Console console(String... entries) {
        Console console = new Console();
        Journal journal = Journal.attach(console.context(), state);
        for (String entry : entries) {
            console.ok(entry);
            journal.record();
        }
        return console;
    }

    private static String model(Console console) {
        return Spelling.of(console.context().session().declarations());
    }

    @Test
    void restoresDeclarationsPlainCqlWaitingOnesAndCheckpoints() {
        Console first = console(
                "entity A (id int key)",
                "checkpoint early",
                "query q: select * from Later where id = ?",
                "create table t (id int primary key);",
                "entity Undone (id int key)",
                "undo");
        first.close();
        Console second = console("recover");
        assertThat(model(second))
                .isEqualTo(model(first))
                .contains("Later", "create table")
                .doesNotContain("Undone");
        second.ok("restore early");
        assertThat(model(second)).isEqualTo("entity A (id int key)\n");
    }

    @Test
    void leavesAnOpenConsolesJournalAlone() {
        try (Console open = console("entity A (id int key)")) {
            assertThat(console().ok("recover")).contains("no unsaved work");
            assertThat(model(open)).contains("entity A");
        }
    }

    @Test
    void undoingBackPastASaveIsUnsavedWork() throws IOException {
        Path file = Files.writeString(folder.resolve("a.cqm"), "entity A (id int key)\nentity B (id int key)\n");
        try (Console first = Console.with("open '" + file + "'")) {
            Journal journal = Journal.attach(first.context(), state);
            for (String entry : List.of("drop entity B", "save", "undo")) {
                first.ok(entry);
                journal.record();
            }
        }
        assertThat(file).content().doesNotContain("entity B");
        assertThat(model(console("recover"))).contains("entity B");
    }

    @Test
    void savingLeavesNothingBehind() {
        console("entity A (id int key)", "save '" + folder.resolve("a.cqm") + "'")
                .close();
        assertThat(state).isEmptyDirectory();
    }

    @Test
    void runsNoCommandAgainAndSaveStillKeepsTheAuthorsFile() throws IOException {
        Path file = Files.writeString(folder.resolve("a.cqm"), "# mine\nentity A (id int key)\n");
        Path exported = folder.resolve("a.cql");
        console("open '" + file + "'", "entity B (id int key)", "export cql '" + exported + "'")
                .close();
        Files.delete(exported);
        console("recover", "save");
        assertThat(exported).doesNotExist();
        assertThat(file).hasContent("# mine\nentity A (id int key)\nentity B (id int key)\n");
    }

    @Test
    void holdsNoPasswordOfTheFileYetSaveKeepsItThere() throws IOException {
        String text = "entity A (id int key)\nCREATE ROLE bob WITH PASSWORD = 'hunter2';\n";
        Path file = Files.writeString(folder.resolve("a.cqm"), text);
        console("open '" + file + "'", "entity B (id int key)").close();
        assertThat(state.toFile().listFiles())
                .singleElement()
                .satisfies(journal -> assertThat(Files.readString(journal.toPath(), StandardCharsets.ISO_8859_1))
                        .contains("entity B")
                        .doesNotContain("hunter2"));
        console("recover", "save");
        assertThat(file).hasContent(text + "entity B (id int key)\n");
    }

    @Test
    void saveStillNoticesAChangeOnDisk() throws IOException {
        Path file = Files.writeString(folder.resolve("a.cqm"), "entity A (id int key)\n");
        console("open '" + file + "'", "entity B (id int key)").close();
        Files.writeString(file, "entity Theirs (id int key)\n");
        assertThat(console("recover").refused("save")).contains("changed on disk");
    }

    @Test
    void recoveringOverUnsavedWorkLosesNeither() {
        console("entity A (id int key)").close();
        console("entity B (id int key)", "recover").close();
        Console last = console();
        assertThat(last.ok("recover --list")).contains("entity A", "entity B");
        last.ok("recover --discard");
        assertThat(last.ok("recover --list").lines()).hasSize(1);
    }

    @Test
    void aFailingDiskIsToldOnceAndTriedAgain() throws IOException {
        Files.delete(state);
        Console console = console("entity A (id int key)");
        Journal journal = Journal.of(console.context());
        assertThat(journal.isFailing()).isTrue();
        Files.createDirectory(state);
        journal.record();
        assertThat(journal.isFailing()).isFalse();
        console.close();
        assertThat(model(console("recover"))).contains("entity A");
    }

    @Test
    void aHomeThatCannotBeWrittenGivesWayToAPrivateTemporaryFolder() throws IOException {
        Path home = Files.createFile(folder.resolve("home"));
        assertThat(UserFolders.of(Map.of("HOME", home.toString()), folder).state())
                .isDirectory()
                .hasParent(folder);
    }
}
