package cqm.cli;

import cqm.command.Interpreter;
import cqm.command.Mode;
import cqm.command.Surroundings;
import cqm.command.User;
import cqm.command.export.Format;
import cqm.command.files.ScriptFile;
import cqm.command.files.TextFiles;
import cqm.command.schema.DiffCommand;
import cqm.render.design.ChangeView;
import cqm.render.design.Feedback;
import cqm.render.export.JsonDocument;
import cqm.render.export.SarifDocument;
import cqm.render.notice.FindingSummary;
import cqm.render.notice.NoticeView;
import cqm.render.terminal.Output;
import cqm.session.Notice;
import cqm.text.Severity;
import cqm.text.Source;
import cqm.text.Span;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that read files and exit: {@code run}, {@code check} and {@code export}. */
final class Batch {
    static final List<String> CHECK_FORMATS = List.of("text", "json", "sarif");

    private final Call call;
    private final Streams streams;
    private final Set<Path> read = new LinkedHashSet<>();

    Batch(Call call, Streams streams) {
        this.call = call;
        this.streams = streams;
    }

    /** The files that the call read, also through {@code open}. */
    Set<Path> read() {
        return read;
    }

    /** @param firstCommand entered before the files run */
    int run(List<String> files, @Nullable String firstCommand) {
        Surroundings surroundings =
                new Surroundings(streams.out(), streams.err(), User.ABSENT, FileSystems.getDefault());
        try (Interpreter interpreter = new Interpreter(StandardCommands.all(), surroundings, call.mode())) {
            call.value("--feedback").map(Feedback::named).ifPresent(interpreter.context()::setFeedback);
            List<ScriptFile> scripts = load(interpreter, files);
            if (firstCommand != null) {
                interpreter.enter(firstCommand);
            }
            interpreter.run(scripts);
            return status(interpreter.context().notices());
        }
    }

    int check() {
        String format = call.value("--format").orElse("text");
        if (!CHECK_FORMATS.contains(format)) {
            throw Call.wrong("--format is text, json or sarif, not `" + format + "`");
        }
        try (Interpreter interpreter = model(call.files(0))) {
            List<Notice> notices = new ArrayList<>(interpreter.context().notices());
            call.value("--against")
                    .ifPresent(file -> notices.addAll(DiffCommand.against(
                            interpreter.context().session().derivation(),
                            load(interpreter, List.of(file)).get(0).source())));
            sortByPlace(notices);
            switch (format) {
                case "json" -> streams.out().raw(JsonDocument.of(notices));
                case "sarif" -> streams.out().raw(SarifDocument.of(notices, Usage.version()));
                default -> {
                    report(streams.out(), notices);
                    summarize(notices);
                }
            }
            return status(notices);
        }
    }

    /** Files stay in the order in which they first have something to report. */
    private static void sortByPlace(List<Notice> notices) {
        Map<Source, Integer> files = new HashMap<>();
        notices.stream()
                .map(Notice::span)
                .filter(Objects::nonNull)
                .forEach(span -> files.putIfAbsent(span.source(), files.size()));
        notices.sort(Comparator.comparing(
                Notice::span,
                Comparator.nullsLast(Comparator.comparing((Span span) -> files.getOrDefault(span.source(), 0))
                        .thenComparingInt(Span::start))));
    }

    /** A person who has just seen a long list scroll past gets it once more, ranked by code. */
    private void summarize(List<Notice> notices) {
        if (notices.size() > ChangeView.SCREENFUL && streams.isInteractive()) {
            streams.out().flush();
            streams.err().blank();
            FindingSummary.print(streams.err(), notices);
        }
    }

    private static void report(Output out, List<Notice> notices) {
        notices.forEach(notice -> out.unwrapped(NoticeView.line(notice)));
    }

    /** A model with errors gives no CQL, which could be run by mistake. Other documents hold what does work. */
    int export() {
        List<String> files = call.files(1);
        Format format = Format.named(call.operands().get(0));
        format.accept(call.options().keySet());
        try (Interpreter interpreter = model(files)) {
            List<Notice> notices = new ArrayList<>(interpreter.context().notices());
            int status = status(notices);
            notices.removeIf(notice -> notice.severity() == Severity.NOTE);
            sortByPlace(notices);
            report(streams.err(), notices);
            streams.err().flush();
            if (status == Main.FINE || format != Format.CQL) {
                streams.out()
                        .raw(format.document(
                                interpreter.context(), call.options().keySet()));
            }
            return status;
        }
    }

    private Interpreter model(List<String> files) {
        Interpreter interpreter =
                new Interpreter(StandardCommands.all(), Surroundings.unseen(FileSystems.getDefault()), Mode.MODEL_ONLY);
        interpreter.run(load(interpreter, files));
        read.addAll(interpreter.context().files().read());
        return interpreter;
    }

    /** Reads every file before any runs. */
    private List<ScriptFile> load(Interpreter interpreter, List<String> files) {
        return files.stream()
                .map(name -> name.equals("-")
                        ? new ScriptFile(TextFiles.read(streams.in(), "<stdin>"), null)
                        : interpreter.context().files().load(name))
                .toList();
    }

    private int status(List<Notice> notices) {
        Severity failing = call.has("--strict") ? Severity.WARNING : Severity.ERROR;
        return notices.stream().anyMatch(notice -> notice.severity().compareTo(failing) <= 0) ? Main.FAILED : Main.FINE;
    }
}
