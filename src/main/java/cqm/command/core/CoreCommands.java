package cqm.command.core;

import cqm.command.Command;
import cqm.command.CommandGroup;
import cqm.command.Topic;
import cqm.command.journal.RecoverCommand;
import java.util.List;
import java.util.stream.Stream;

/** The commands that need nothing but the session. */
public final class CoreCommands implements CommandGroup {
    @Override
    public List<Command> commands() {
        return List.of(
                DesignCommand.declare(),
                Listing.list(),
                Listing.show(),
                WhyCommand.declare(),
                ExplainCommand.declare(),
                HelpCommand.declare(),
                EditCommand.declare(),
                Editing.alter(),
                Editing.drop(),
                Editing.rename(),
                Steps.undo(),
                Steps.redo(),
                Steps.reset(),
                Checkpoints.checkpoint(),
                Checkpoints.restore(),
                Checkpoints.compare(),
                Steps.history(),
                FileCommands.open(),
                FileCommands.save(),
                RecoverCommand.declare(),
                ConsoleCommands.feedback(),
                ConsoleCommands.exit("exit"),
                ConsoleCommands.exit("quit"));
    }

    @Override
    public List<Topic> topics() {
        return Stream.concat(LanguageTopics.all().stream(), Stream.of(ConsoleCommands.keyboard()))
                .toList();
    }
}
