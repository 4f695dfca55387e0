package cqm.command.core;

import cqm.command.Command;
import cqm.command.CommandGroup;
import cqm.command.journal.RecoverCommand;
import java.util.List;

/** The commands that need nothing but the session. */
public final class CoreCommands implements CommandGroup {
    @Override
    public List<Command> commands() {
        return List.of(
                DesignCommand.declare(),
                ListCommand.declare(),
                ShowCommand.declare(),
                WhyCommand.declare(),
                ExplainCommand.declare(),
                EditCommand.declare(),
                AlterCommand.declare(),
                DropCommand.declare(),
                RenameCommand.declare(),
                UndoCommands.undo(),
                UndoCommands.redo(),
                UndoCommands.reset(),
                CheckpointCommands.checkpoint(),
                CheckpointCommands.restore(),
                CheckpointCommands.compare(),
                UndoCommands.history(),
                FileCommands.open(),
                FileCommands.save(),
                RecoverCommand.declare(),
                ConsoleCommands.feedback(),
                ConsoleCommands.exit("exit"),
                ConsoleCommands.exit("quit"));
    }
}
