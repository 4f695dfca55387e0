package cqm.design.optimize;

import cqm.design.change.Cause;
import cqm.design.change.Causes;
import cqm.model.Entity;
import cqm.model.HandTable;
import cqm.model.Model;
import cqm.model.PlainModel;
import cqm.model.Query;
import cqm.model.Reference;
import cqm.model.Term;
import cqm.model.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Cuts a large model into overlapping parts, so that trying a change takes the same time however large the rest is. A
 * query's options reach the tables and writes of the entities that it names, and seldom any others: what they do to
 * the declarations that touch those entities, they do to the whole.
 */
final class Neighbourhoods {
    /** The most declarations in a part. A larger one is dearer to set up than passing over the whole model is. */
    private static final int ROOM = 48;

    /** So many parts keep their designers' caches, which bounds the memory. */
    private static final int MOST_WARM = 64;

    /** @param core the entities of which it has every declaration */
    private record Part(Set<Entity> core, Neighbourhood neighbourhood) {}

    private final Model model;
    private final Neighbourhood whole;

    /** The model's queries, writes and tables. */
    private final List<Object> declarations = new ArrayList<>();

    /** Places in {@link #declarations}. */
    private final Map<Entity, List<Integer>> touching = new HashMap<>();

    private final Map<Entity, List<Part>> parts = new HashMap<>();

    /** The latest first. */
    private final Deque<Neighbourhood> warm = new ArrayDeque<>();

    Neighbourhoods(Model model) {
        this.model = model;
        this.whole = new Neighbourhood(model);
        model.queries().forEach(query -> add(query, entitiesOf(query)));
        model.writes().forEach(write -> add(write, entitiesOf(write)));
        model.tables().forEach(table -> add(table, entitiesOf(table.root(), table.partition(), table.items())));
    }

    private void add(Object declaration, Set<Entity> entities) {
        entities.forEach(entity ->
                touching.computeIfAbsent(entity, first -> new ArrayList<>()).add(declarations.size()));
        declarations.add(declaration);
    }

    /** Its root first. */
    static Set<Entity> entitiesOf(Query query) {
        return entitiesOf(query.root(), query.terms(), query.items());
    }

    private static Set<Entity> entitiesOf(Entity root, List<Term> terms, List<Query.Item> items) {
        Set<Entity> entities = new LinkedHashSet<>(List.of(root));
        Stream.concat(terms.stream(), items.stream().flatMap(item -> item.expression().terms().stream()))
                .forEach(term -> term.node().lineage().forEach(node -> entities.add(node.entity())));
        return entities;
    }

    private static Set<Entity> entitiesOf(Write write) {
        return Causes.of(write, true).all().stream().map(Cause::entity).collect(Collectors.toSet());
    }

    Neighbourhood whole() {
        return whole;
    }

    /** One with no declarations, where a query can be designed by itself. */
    Neighbourhood empty() {
        return new Neighbourhood(modelOf(new TreeSet<>()));
    }

    /** The least that has every declaration which touches one of these entities, for a single use. */
    Neighbourhood justAround(Set<Entity> entities) {
        NavigableSet<Integer> members = new TreeSet<>();
        entities.forEach(entity -> members.addAll(touching(entity)));
        return isSmall() ? whole : new Neighbourhood(modelOf(members));
    }

    private boolean isSmall() {
        return declarations.size() <= 2 * ROOM;
    }

    /** One that has every declaration which touches one of these entities, and that many steps of a search share. */
    Neighbourhood around(Set<Entity> entities) {
        if (isSmall()) {
            return whole;
        }
        Neighbourhood near = parts.getOrDefault(entities.iterator().next(), List.of()).stream()
                .filter(part -> part.core().containsAll(entities))
                .findFirst()
                .orElseGet(() -> grow(entities))
                .neighbourhood();
        if (near == whole) {
            return whole;
        }
        warm.remove(near);
        warm.addFirst(near);
        if (warm.size() > MOST_WARM) {
            warm.removeLast().forget();
        }
        return near;
    }

    /** Takes in nearby entities while there is room, so that the part serves their changes too. */
    private Part grow(Set<Entity> entities) {
        Set<Entity> core = new HashSet<>(entities);
        NavigableSet<Integer> members = new TreeSet<>();
        entities.forEach(entity -> touching(entity).stream().limit(ROOM + 1).forEach(members::add));
        if (members.size() > ROOM) {
            return new Part(core, whole);
        }

        Deque<Entity> frontier = new ArrayDeque<>(entities);
        while (!frontier.isEmpty()) {
            for (Entity next : related(frontier.remove())) {
                long more = touching(next).stream()
                        .filter(place -> !members.contains(place))
                        .limit(ROOM)
                        .count();
                if (members.size() + more <= ROOM && core.add(next)) {
                    members.addAll(touching(next));
                    frontier.add(next);
                }
            }
        }
        Part part = new Part(core, new Neighbourhood(modelOf(members)));
        core.forEach(entity ->
                parts.computeIfAbsent(entity, first -> new ArrayList<>()).add(part));
        return part;
    }

    private List<Integer> touching(Entity entity) {
        return touching.getOrDefault(entity, List.of());
    }

    private static List<Entity> related(Entity entity) {
        return Stream.concat(
                        entity.references().stream().map(Reference::target),
                        entity.referrers().stream().map(Reference::holder))
                .toList();
    }

    private Model modelOf(NavigableSet<Integer> members) {
        return new Model(
                model.keyspace(),
                model.settings(),
                model.domain(),
                among(members, Query.class),
                among(members, Write.class),
                among(members, HandTable.class),
                PlainModel.NONE);
    }

    private <T> List<T> among(NavigableSet<Integer> members, Class<T> kind) {
        return members.stream()
                .map(declarations::get)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }
}
