package cqm.cql.catalog;

import static java.util.stream.Collectors.joining;

import cqm.cql.parse.CqlCursor;
import cqm.cql.parse.CqlScript;
import cqm.cql.parse.Identifier;
import cqm.text.Diagnostic;
import cqm.text.Severity;
import cqm.text.Source;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What reading a schema had to say. Notes of one kind on one source are gathered into one. */
final class Remarks {
    private static final Set<String> OBJECTS = Set.of(
            "aggregate", "function", "identity", "role", "search", "service", "service_level", "trigger", "user");
    private static final Set<String> VERBS = Set.of(
            "add",
            "attach",
            "begin",
            "comment",
            "delete",
            "detach",
            "grant",
            "insert",
            "list",
            "rebuild",
            "reload",
            "restrict",
            "revoke",
            "select",
            "truncate",
            "update");

    private enum Topic {
        SKIPPED("skipped", "skipped what does not concern modeling: "),
        RETIRED("retired-option", "options of older releases are written as Cassandra 5.0 has them, or left out: "),
        CUSTOM_TYPE("custom-type", "types that are Java classes are read as blob: ");

        private final String code;
        private final String lead;

        Topic(String code, String lead) {
            this.code = code;
            this.lead = lead;
        }
    }

    private record Note(Span first, Map<String, Integer> counts) {}

    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Map<Source, Map<Topic, Note>> notes = new LinkedHashMap<>();

    void add(Diagnostic diagnostic) {
        diagnostics.add(diagnostic);
    }

    /** Notes a statement that builds no schema; one that is no CQL at all is an error. */
    void skip(Span statement) {
        CqlCursor in = new CqlCursor(statement, CqlCursor.Release.ANY);
        String verb = in.peek().text();
        if (in.accept("create") || in.accept("alter") || in.accept("drop")) {
            in.accept("or", "replace");
            if (!OBJECTS.contains(in.peek().text())) {
                throw in.expected("TABLE, TYPE, INDEX, MATERIALIZED VIEW or KEYSPACE");
            }
            verb += " " + in.peek().text();
        } else if (!in.at(verb) || !(VERBS.contains(verb) || CqlScript.SHELL_COMMANDS.contains(verb))) {
            throw in.expected("a CQL statement, such as CREATE TABLE");
        }
        skip(verb.toUpperCase(Locale.ROOT), statement);
    }

    void skip(String what, Span statement) {
        note(Topic.SKIPPED, what, statement);
    }

    void retired(Identifier option) {
        note(Topic.RETIRED, option.name(), option.span());
    }

    void customType(String name, Span span) {
        note(Topic.CUSTOM_TYPE, name, span);
    }

    private void note(Topic topic, String item, Span span) {
        notes.computeIfAbsent(span.source(), source -> new EnumMap<>(Topic.class))
                .computeIfAbsent(topic, absent -> new Note(span, new LinkedHashMap<>()))
                .counts()
                .merge(item, 1, Integer::sum);
    }

    List<Diagnostic> all() {
        List<Diagnostic> all = new ArrayList<>(diagnostics);
        notes.values()
                .forEach(ofSource -> ofSource.forEach((topic, note) -> {
                    String items = note.counts().entrySet().stream()
                            .map(item -> (topic == Topic.SKIPPED ? item.getValue() + " " : "") + item.getKey())
                            .collect(joining(", "));
                    all.add(new Diagnostic(Severity.NOTE, topic.code, topic.lead + items, note.first(), null));
                }));
        return all;
    }
}
