package cqm.command;

import cqm.render.Wording;
import cqm.text.Name;
import cqm.text.Refusal;
import cqm.text.Source;
import cqm.text.Span;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Every command, export format and help topic of a session. */
public final class Commands {
    /** Words that can replace the line from {@code start} on. */
    public record Completion(int start, List<Choices.Choice> choices) {}

    private final List<CommandGroup> groups;
    private final Map<String, Command> byName = new LinkedHashMap<>();

    public Commands(List<CommandGroup> groups) {
        this.groups = List.copyOf(groups);
        for (CommandGroup group : groups) {
            for (Command command : group.commands()) {
                if (byName.put(command.name(), command) != null) {
                    throw new IllegalArgumentException("two commands are named " + command.name());
                }
            }
        }
    }

    public List<CommandGroup> groups() {
        return groups;
    }

    public List<Command> all() {
        return List.copyOf(byName.values());
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** @param name in any case, with or without a leading slash */
    public Optional<Command> find(String name) {
        return Optional.ofNullable(byName.get(Name.fold(name.startsWith("/") ? name.substring(1) : name)));
    }

    public List<Format> formats() {
        return groups.stream().flatMap(group -> group.formats().stream()).toList();
    }

    public Format format(String name) {
        List<Format> formats = formats();
        return formats.stream()
                .filter(format -> format.name().equals(Name.fold(name)))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        "usage",
                        "`" + name + "` is not a format; there are "
                                + Wording.list(
                                        formats.stream().map(Format::name).toList())));
    }

    public List<Topic> topics() {
        return groups.stream().flatMap(group -> group.topics().stream()).toList();
    }

    /** A command's options; those of {@code export} come from its formats. */
    public List<Command.Option> options(Command command) {
        return command.name().equals("export")
                ? Stream.concat(
                                command.options().stream(),
                                formats().stream().flatMap(format -> format.options().stream()))
                        .distinct()
                        .toList()
                : command.options();
    }

    /**
     * Completes a command's argument or option.
     *
     * @param line up to the cursor
     * @return empty unless the line starts with a command's name and a space
     */
    public Optional<Completion> complete(Context context, String line) {
        List<Span> words = Arguments.split(new Span(new Source("", line), 0, line.length()));
        boolean inWord = !words.isEmpty() && words.get(words.size() - 1).end() == line.length();
        List<Span> before = inWord ? words.subList(0, words.size() - 1) : words;
        int start = inWord ? words.get(words.size() - 1).start() : line.length();
        if (before.isEmpty()) {
            return Optional.empty();
        }
        String typed = line.substring(start);
        String folded = Name.fold(typed);
        Set<String> offered = new HashSet<>();
        return find(before.get(0).text())
                .map(command -> new Completion(
                        start,
                        offers(context, command, before.subList(1, before.size()), typed).stream()
                                .filter(choice -> Name.fold(choice.word()).startsWith(folded))
                                .filter(choice -> offered.add(choice.word()))
                                .toList()));
    }

    private List<Choices.Choice> offers(Context context, Command command, List<Span> before, String typed) {
        List<Command.Option> options = options(command);
        int position = 0;
        boolean isValue = false;
        for (Span word : before) {
            position += isValue || word.text().startsWith("--") ? 0 : 1;
            isValue = options.stream()
                    .anyMatch(option ->
                            option.name().equals(word.text()) && !option.value().isEmpty());
        }
        if (isValue) {
            String last = before.get(before.size() - 1).text();
            boolean file = options.stream()
                    .anyMatch(option ->
                            option.name().equals(last) && option.value().equals("FILE"));
            return file ? Choices.files().offer(context, typed) : List.of();
        }
        if (typed.startsWith("-") || position >= command.choices().size()) {
            return options.stream()
                    .map(option -> new Choices.Choice(option.name(), option.summary()))
                    .toList();
        }
        return command.choices().get(position).offer(context, typed);
    }
}
