package cqm.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A command. Help, completion and dispatch all read this one declaration.
 *
 * <p>Every command is declared at start-up. Write an action that needs heavy classes as a lambda, not as a method
 * reference, so that they load only when it runs.
 *
 * @param arguments how its arguments are written, such as {@code TABLE[.COLUMN]}; if empty, any are refused
 * @param summary what it does, in at most 50 characters, in lower case and without a full stop
 * @param help paragraphs of one line each; indented lines are examples
 * @param choices what each argument completes to
 */
public record Command(
        String name,
        String arguments,
        String summary,
        String help,
        Group group,
        Kind kind,
        List<Option> options,
        List<Choices> choices,
        Action action) {

    /** Where {@code help} lists it. */
    public enum Group {
        LOOK,
        CHANGE,
        EXPLORE,
        FILES,
        CLUSTER,
        TEACH,
        CONSOLE
    }

    public enum Kind {
        /** Leaves the model alone, so {@code check} and {@code export} skip it. */
        LOOKS,
        /** Changes the model, or what a later command makes of it. */
        EDITS,
        /**
         * Always writes a file or reaches a cluster, so a file may hold it only under {@code --effects}. One that
         * only sometimes does calls {@link Context#requireEffects} instead.
         */
        EFFECTS
    }

    /** @param value what follows it, such as {@code N}; empty for a flag */
    public record Option(String name, String value, String summary) {
        public boolean takesValue() {
            return !value.isEmpty();
        }

        public String spelling() {
            return takesValue() ? name + " " + value : name;
        }
    }

    /** Fails by throwing a {@code Refusal}, or by reporting an error to the context. */
    @FunctionalInterface
    public interface Action {
        void run(Context context, Arguments arguments);
    }

    /** @param usage the name and then the arguments, without the options: {@code why TABLE[.COLUMN]} */
    public static Builder declare(String usage, Group group, Kind kind, String summary) {
        return new Builder(usage, group, kind, summary);
    }

    public String usage() {
        return arguments.isEmpty() ? name : name + " " + arguments;
    }

    Optional<Option> option(String written) {
        return options.stream()
                .filter(option -> option.name().equalsIgnoreCase(written))
                .findFirst();
    }

    public static final class Builder {
        private final String usage;
        private final Group group;
        private final Kind kind;
        private final String summary;
        private final List<Option> options = new ArrayList<>();
        private String help = "";
        private List<Choices> choices = List.of();

        private Builder(String usage, Group group, Kind kind, String summary) {
            this.usage = usage;
            this.group = group;
            this.kind = kind;
            this.summary = summary;
        }

        public Builder help(String text) {
            help = text;
            return this;
        }

        /** @param spelling {@code --write}, or with a value {@code --nodes N} */
        public Builder option(String spelling, String what) {
            String[] parts = spelling.split(" ", 2);
            options.add(new Option(parts[0], parts.length > 1 ? parts[1] : "", what));
            return this;
        }

        public Builder options(List<Option> more) {
            options.addAll(more);
            return this;
        }

        public Builder completes(Choices... eachArgument) {
            choices = List.of(eachArgument);
            return this;
        }

        public Command runs(Action action) {
            String[] parts = usage.split(" ", 2);
            String arguments = parts.length > 1 ? parts[1] : "";
            return new Command(parts[0], arguments, summary, help, group, kind, List.copyOf(options), choices, action);
        }
    }
}
