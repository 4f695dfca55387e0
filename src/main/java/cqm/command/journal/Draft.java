package cqm.command.journal;

import static java.util.stream.Collectors.joining;

import cqm.command.Context;
import cqm.command.Workspace;
import cqm.command.files.ScriptFile;
import cqm.command.files.TextFiles;
import cqm.design.size.Figures;
import cqm.reuse.Lineup;
import cqm.reuse.Memo;
import cqm.session.Edit;
import cqm.session.Entry;
import cqm.session.Session;
import cqm.session.Spelling;
import cqm.syntax.Declaration;
import cqm.syntax.Script;
import cqm.syntax.Statement;
import cqm.syntax.parse.Parser;
import cqm.text.Name;
import cqm.text.Refusal;
import cqm.text.Secrets;
import cqm.text.Source;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A session as named texts, which is what a journal holds. Restoring one declares things and runs no command. */
record Draft(Map<String, String> texts) {
    private static final String MODEL = "model";
    private static final String CHECKPOINT = "checkpoint ";
    private static final String FILE_NAME = "file name";
    private static final String FILE_PATH = "file path";

    /** As it was read but for passwords, so that {@code save} still keeps its comments, and notices a change on disk. */
    private static final String FILE_TEXT = "file text";

    /** Spells one state of a session after another, in pieces that stay the same from one to the next. */
    static final class Speller {
        private final Lineup<Entry, String> model = new Lineup<>();
        private final Memo memo = new Memo();

        Map<String, List<String>> textsOf(Session session, Workspace files) {
            Map<String, List<String>> texts = new LinkedHashMap<>();
            model.update(session.entries(), gone -> {}, (entry, rank) -> line(entry));
            texts.put(MODEL, model.members());
            memo.startRun();
            files.current().ifPresent(file -> {
                Source source = file.source();
                texts.put(FILE_NAME, List.of(source.name()));
                texts.put(FILE_PATH, List.of(String.valueOf(file.path())));
                texts.put(FILE_TEXT, memo.get("file", List.of(source), () -> List.of(Secrets.hidden(source.text()))));
            });
            for (Name name : session.checkpoints()) {
                List<Entry> entries = session.checkpoint(name).orElseThrow();
                texts.put(
                        CHECKPOINT + name,
                        memo.get(
                                "checkpoint",
                                List.of(entries),
                                () -> List.of(
                                        entries.stream().map(Speller::line).collect(joining()))));
            }
            return texts;
        }

        private static String line(Entry entry) {
            return Spelling.of(entry.declaration()) + "\n";
        }
    }

    /** Makes this the session's model, as one undo step. */
    void restore(Context context) {
        Session session = context.session();
        session.asOneStep("recover", () -> {
            texts.forEach((name, text) -> {
                if (name.startsWith(CHECKPOINT)) {
                    declare(context, text);
                    session.setCheckpoint(Name.of(name.substring(CHECKPOINT.length())));
                }
            });
            declare(context, text(MODEL));
        });
        if (texts.containsKey(FILE_PATH)) {
            Path path = Path.of(text(FILE_PATH));
            context.files().adopt(new ScriptFile(asItWasRead(path), path));
        }
    }

    /** A file that has not changed since gives back what the journal left out of it. */
    private Source asItWasRead(Path path) {
        Source kept = new Source(text(FILE_NAME), text(FILE_TEXT));
        try {
            Source onDisk = TextFiles.read(path, kept.name());
            return Secrets.hidden(onDisk.text()).equals(kept.text()) ? onDisk : kept;
        } catch (Refusal unreadable) {
            return kept;
        }
    }

    private static void declare(Context context, String text) {
        Session session = context.session();
        session.restore("", List.of());
        Script script = context.parser().parse(new Source("", text));
        script.diagnostics().forEach(context::report);
        for (Statement statement : script.statements()) {
            Statement declared = statement instanceof Statement.Cql cql ? session.number(cql) : statement;
            if (declared instanceof Declaration declaration) {
                session.edit("", List.of(new Edit.Declare(declaration)));
            }
        }
    }

    /** Enough to tell it from the others. */
    String summary(Parser parser) {
        List<Statement> statements = parser.parse(new Source("", text(MODEL))).statements();
        String size = Figures.count(statements.size(), "declaration");
        if (texts.containsKey(FILE_NAME)) {
            return text(FILE_NAME) + ", " + size;
        }
        return statements.isEmpty()
                ? size
                : size + ", ending " + Spelling.headline(statements.get(statements.size() - 1));
    }

    private String text(String name) {
        return texts.getOrDefault(name, "");
    }
}
