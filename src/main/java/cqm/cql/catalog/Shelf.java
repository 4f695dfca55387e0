package cqm.cql.catalog;

import cqm.cql.Identifiers;
import cqm.cql.TableName;
import cqm.cql.parse.CqlError;
import cqm.cql.parse.QualifiedName;
import cqm.text.Diagnostic;
import cqm.text.Severity;
import cqm.text.Source;
import cqm.text.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The schema objects of one kind, by name, in the order of their creation. */
public final class Shelf<T> {
    private final String noun;
    private final Map<TableName, T> items = new LinkedHashMap<>();

    private final Map<TableName, Source> origins = new HashMap<>();

    public Shelf(String noun) {
        this.noun = noun;
    }

    public Map<TableName, T> items() {
        return items;
    }

    /**
     * Records a {@code CREATE} of the name, before it takes effect. It gives a warning where one {@code .cql} file
     * defines a name in two ways, since whoever runs that file gets the first.
     *
     * @param differs whether it differs from what has the name now
     * @param guarded whether it says {@code IF NOT EXISTS}
     */
    public Optional<Diagnostic> noteCreation(TableName name, Predicate<T> differs, boolean guarded, Span span) {
        T old = items.get(name);
        Source source = span.source();
        Source earlier = old != null && guarded ? origins.get(name) : origins.put(name, source);
        if (old == null || earlier != source || !source.isCql() || !differs.test(old)) {
            return Optional.empty();
        }
        String message = "this file already has a different " + noun + " " + name
                + (guarded
                        ? ", so IF NOT EXISTS makes this do nothing"
                        : ": this one replaces it here, but Cassandra would refuse it and keep the first");
        return Optional.of(new Diagnostic(
                Severity.WARNING, guarded ? noun + "-exists" : Catalog.CREATED_TWICE, message, span, null));
    }

    public List<T> all() {
        return List.copyOf(items.values());
    }

    /** Scripts are often run with the keyspace given outside them, so a name without one matches the only such name. */
    @Nullable
    public T find(TableName name) {
        T exact = items.get(name);
        if (exact != null || name.keyspace() != null) {
            return exact != null ? exact : items.get(new TableName(null, name.name()));
        }
        List<TableName> namesakes = items.keySet().stream()
                .filter(other -> other.name().equals(name.name()))
                .toList();
        return namesakes.size() == 1 ? items.get(namesakes.get(0)) : null;
    }

    /** Null if it is missing and that is allowed, as after {@code IF EXISTS}. */
    @Nullable
    public T find(QualifiedName name, boolean mayBeMissing) {
        return mayBeMissing ? find(name.name()) : get(name);
    }

    public T get(QualifiedName name) {
        T item = find(name.name());
        if (item == null) {
            throw CqlError.unknown(
                    noun,
                    "there is no " + noun + " " + name.name(),
                    name.span(),
                    items.keySet().stream()
                            .map(known -> known.name().equals(name.name().name())
                                            || name.span().text().contains(".")
                                    ? known.toString()
                                    : Identifiers.quote(known.name()))
                            .toList());
        }
        return item;
    }
}
