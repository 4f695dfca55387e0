package cqm.command.core;

import cqm.command.Arguments;
import cqm.command.Choices;
import cqm.command.Command;
import cqm.command.Context;
import cqm.command.Examples;
import cqm.command.Format;
import cqm.command.ScriptFile;
import cqm.command.TextFiles;
import cqm.design.size.Figures;
import cqm.render.Wording;
import cqm.render.terminal.Style;
import cqm.text.Name;
import cqm.text.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** {@code open}, {@code save} and {@code export}. */
final class FileCommands {
    private FileCommands() {}

    static Command open() {
        return Command.declare(
                        "open FILE", Command.Group.FILES, Command.Kind.EDITS, "run a script, or an example by name")
                .help("""
                        Runs a `.cqm` or `.cql` file as one undo step. Opening a file again replaces what it declared before. Its commands may write files or reach a cluster only if cqm was started with `--effects`.

                        These examples open by name:\s""" + Wording.list(Examples.NAMES) + ".\n\n    open hotel")
                .completes(Examples.orFiles())
                .runs((context, arguments) -> context.files().open(arguments.path(0)));
    }

    static Command save() {
        return Command.declare("save [FILE]", Command.Group.FILES, Command.Kind.EFFECTS, "write the model to a script")
                .help(
                        "Keeps the file that you opened as you wrote it: comments, commands and line ends stay, a changed declaration stays in its place, and new ones are appended. It refuses to overwrite a file that has changed on disk, or that this session did not open.")
                .option("--force", "overwrite such a file")
                .completes(Choices.files(".cqm"))
                .runs(FileCommands::save);
    }

    private static void save(Context context, Arguments arguments) {
        Optional<ScriptFile> current = arguments.count() == 0 ? context.files().current() : Optional.empty();
        if (arguments.count() == 0 && current.isEmpty()) {
            throw new Refusal("usage", "say where, as in `save model.cqm`");
        }
        String name = current.map(file -> file.source().name()).orElseGet(() -> arguments.path(0));
        if (Name.fold(name).endsWith(".cql")) {
            throw new Refusal("usage", "`save` writes a .cqm script; for the schema, use `export cql " + name + "`");
        }
        Path path = current.map(ScriptFile::path).orElseGet(() -> context.path(name));
        boolean restarted = context.files().save(path, name, arguments.has("--force"));
        context.remark("saved " + Figures.count(context.session().entries().size(), "declaration") + " to " + name);
        if (restarted) {
            context.out()
                    .line(
                            "the file's own commands would have undone the changes, so the model follows them whole, after a `reset`");
        }
    }

    static Command export() {
        Choices formats = (context, typed) -> context.commands().formats().stream()
                .map(format -> new Choices.Choice(format.name(), format.summary()))
                .toList();
        return Command.declare(
                        "export FORMAT [FILE]",
                        Command.Group.FILES,
                        Command.Kind.LOOKS,
                        "write the design as CQL, JSON or a picture")
                .help("""
                        Writes the design to a file, which it replaces, or else to the screen. It does not replace a script, or a schema that this session read, unless forced.

                            export cql schema.cql
                            export cql --statements""")
                .option("--force", "replace a file that the model came from")
                .completes(formats, Choices.files())
                .runs(FileCommands::export);
    }

    private static void export(Context context, Arguments arguments) {
        Format format = context.commands().format(arguments.word(0));
        Set<String> options = new LinkedHashSet<>(arguments.options());
        options.remove("--force");
        format.accept(options);
        int left = context.session().derivation().troubles().size();
        if (left > 0 && arguments.count() > 1) {
            context.out()
                    .line(
                            Style.WARNING,
                            "left out: " + Figures.count(left, "declaration") + " not working; `list` shows why");
        }
        if (arguments.count() == 1) {
            String document = format.document().of(context, options);
            context.out().code(document.isEmpty() ? "there is nothing to export yet" : document);
            return;
        }
        context.requireEffects("writes a file");
        String name = arguments.path(1);
        Path path = context.path(name);
        if (!arguments.has("--force")
                && Files.exists(path)
                && (Name.fold(name).endsWith(".cqm") || context.files().isScript(path))) {
            throw new Refusal("file-exists", name + " is a source of a model; `export --force` overwrites it");
        }
        TextFiles.write(path, name, format.document().of(context, options));
        context.remark("wrote " + name);
    }
}
