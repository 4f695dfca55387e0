package cqm.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import cqm.cli.StandardCommands;
import cqm.command.Commands;
import cqm.command.Console;
import cqm.command.Mode;
import cqm.command.User;
import cqm.command.cluster.ClusterCommands;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Types each paragraph of an input into a console. The console has no command that reaches a cluster, and its disk is
 * in memory and holds one model, {@code m.cqm}.
 */
public final class SessionFuzzer {
    static final Commands OFFLINE = new Commands(StandardCommands.all().groups().stream()
            .filter(group -> !(group instanceof ClusterCommands))
            .toList());

    private static final Configuration DISK =
            Configuration.unix().toBuilder().setMaxSize(4_000_000).build();

    private static final String MODEL = """
            entity U (id int key, name text, tags set<text>) with count 1k
            entity P (at timestamp key, n int)
            relate U.ps(grows 1/s) 1:n P.u with identifying
            query q: select n, u.name from P where u.id = ? order by at desc
            write w: update U set name
            why q
            """;

    private static final Pattern FAULT = Pattern.compile("(?ms)^error\\[internal]: (?:.*?\\((\\w+\\.java:\\d+)\\))?");

    /** Answers a command's questions with the entries that follow it. */
    private record Typist(Iterator<String> entries) implements User {
        @Override
        public boolean isPresent() {
            return true;
        }

        @Override
        public int askKey(String prompt) {
            return entries.hasNext() ? (entries.next() + "\r").charAt(0) : -1;
        }

        @Override
        public String edit(String text, boolean external) {
            return entries.hasNext() ? entries.next() : null;
        }
    }

    private SessionFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        Iterator<String> entries = List.of(text.split("\n\n")).iterator();
        try (FileSystem disk = Jimfs.newFileSystem(DISK);
                Console console = new Console(OFFLINE, new Typist(entries), Mode.EFFECTS, disk)) {
            Files.writeString(disk.getPath("m.cqm"), MODEL);
            while (entries.hasNext()) {
                String entry = entries.next();
                OFFLINE.complete(console.context(), entry);
                judge(console.enter(entry));
            }
        }
    }

    static void judge(String answer) {
        Matcher fault = FAULT.matcher(answer);
        if (fault.find()) {
            // Jazzer tells findings apart by their stacks.
            AssertionError finding = new AssertionError(answer);
            String place = String.valueOf(fault.group(1));
            finding.setStackTrace(new StackTraceElement[] {new StackTraceElement("cqm", place, null, -1)});
            throw finding;
        }
        if (answer.chars().anyMatch(c -> c != '\n' && Character.isISOControl(c))) {
            throw new AssertionError("a control character reached the terminal");
        }
    }
}
