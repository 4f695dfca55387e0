package cqm.command.core;

import cqm.command.Choices;
import cqm.command.Command;
import cqm.render.Wording;
import cqm.render.design.Feedback;
import java.util.Arrays;
import java.util.Optional;

/** {@code feedback} and {@code exit}. */
final class ConsoleCommands {
    private ConsoleCommands() {}

    static Command feedback() {
        Choices levels = (context, typed) -> Arrays.stream(Feedback.values())
                .map(level -> new Choices.Choice(Wording.of(level), level.summary()))
                .toList();
        return Command.declare(
                        "feedback [LEVEL]",
                        Command.Group.CONSOLE,
                        Command.Kind.LOOKS,
                        "choose how much each answer says")
                .help(
                        "LEVEL is `verbose` (also explains each rule as it applies), `normal`, `concise` (one line for each change) or `silent` (errors only).")
                .completes(levels)
                .runs((context, arguments) -> {
                    Optional<Feedback> level = arguments.atMost(1).optional(0).map(Feedback::named);
                    level.ifPresent(context::setFeedback);
                    if (level.isEmpty() || level.get() != Feedback.SILENT) {
                        context.out()
                                .line("feedback is " + Wording.of(context.feedback()) + ": "
                                        + context.feedback().summary());
                    }
                });
    }

    static Command exit(String name) {
        return Command.declare(
                        name,
                        Command.Group.CONSOLE,
                        Command.Kind.EDITS,
                        name.equals("exit") ? "leave; so does Ctrl-D" : "the same as exit")
                .help("Ends the session. In a script it ends that script.")
                .runs((context, arguments) -> context.exit());
    }
}
