package cqm.exec.write;

import static java.util.Objects.requireNonNull;

import cqm.cql.Values;
import cqm.data.Facts;
import cqm.data.Instance;
import cqm.data.Outcome;
import cqm.design.plan.ReadPlan;
import cqm.design.plan.WritePlan;
import cqm.exec.Store;
import cqm.exec.read.ReadRunner;
import cqm.model.Attribute;
import cqm.model.Entity;
import cqm.model.Node;
import cqm.model.Reference;
import cqm.model.Term;
import cqm.model.WriteStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instances before a write, read by its plan's fetches when they are first needed, and only once. */
final class Before implements State {
    private final WritePlan plan;
    private final Store store;
    private final Facts caller;

    /** Each instance's fields: attributes and references, with null for one that is known to be absent. */
    private final Map<Id, Map<Object, @Nullable Object>> known = new HashMap<>();

    private final Set<Id> absent = new HashSet<>();
    /** Keys that an insert has taken to be free, and that it will claim. */
    private final Set<Id> claimed = new HashSet<>();

    private final Map<List<Object>, List<Id>> holders = new HashMap<>();
    private final Map<Request, Supplier<List<List<@Nullable Object>>>> started = new HashMap<>();

    private record Request(Entity entity, WritePlan.By by, List<Object> parameters) {}

    Before(WritePlan plan, Store store, Facts caller) {
        this.plan = plan;
        this.store = store;
        this.caller = caller;
    }

    private WritePlan.@Nullable Fetch fetchOf(Entity entity, Predicate<WritePlan.By> by) {
        for (WritePlan.Fetch fetch : plan.fetches()) {
            if (fetch.entity() == entity && by.test(fetch.by())) {
                return fetch;
            }
        }
        return null;
    }

    private WritePlan.@Nullable Fetch byKey(Entity entity) {
        return fetchOf(entity, WritePlan.ByKey.class::isInstance);
    }

    /** Reads the instance if the plan can; if it cannot, nothing in the plan depends on the answer. */
    boolean exists(Id id, boolean unread) {
        WritePlan.Fetch fetch = byKey(id.entity());
        if (fetch != null && !known.containsKey(id) && !absent.contains(id)) {
            read(fetch, id);
        }
        return known.containsKey(id) || (fetch == null && unread && !absent.contains(id));
    }

    /**
     * For an instance that is inserted unread. If its key is one to claim, any read that meets it, sooner or later,
     * refuses the write: the plan does not read what it would take to go on with two instances under one key.
     */
    void assumeAbsent(Id id) {
        absent.add(id);
        if (id.entity().onDuplicate() == Entity.OnDuplicate.REFUSED) {
            claimed.add(id);
            refuseIfTaken(id);
        }
    }

    /** An instance that already points at a key which was taken to be free shows that it is not. */
    void refuseIfHeld(Reference reference, Id target) {
        if (claimed.contains(target) && !holders(reference, target).isEmpty()) {
            throw new Refused(Outcome.TAKEN);
        }
    }

    private void refuseIfTaken(Id id) {
        if (claimed.contains(id) && known.containsKey(id)) {
            throw new Refused(Outcome.TAKEN);
        }
    }

    @Override
    public boolean mayExist(Id id) {
        return known.containsKey(id) || !absent.contains(id);
    }

    @Override
    public @Nullable Object field(Id id, Attribute attribute) {
        boolean unread = attribute.isCounter()
                && plan.fetches().stream()
                        .noneMatch(fetch ->
                                fetch.fields().contains(id.entity().root().term(attribute)));
        // An increment needs only the difference that it makes to a counter.
        return unread ? (Object) 0L : fieldOf(id, attribute);
    }

    @Override
    public @Nullable Id pointer(Id id, Reference reference) {
        return (Id) fieldOf(id, reference);
    }

    private @Nullable Object fieldOf(Id id, Object field) {
        Map<Object, @Nullable Object> fields = known.getOrDefault(id, Map.of());
        if (!fields.containsKey(field)) {
            WritePlan.Fetch fetch = byKey(id.entity());
            if (fetch != null && mayExist(id)) {
                read(fetch, id);
            }
            if (!mayExist(id)) {
                throw new Missing();
            }
            fields = known.getOrDefault(id, Map.of());
            if (!fields.containsKey(field)) {
                throw new IllegalStateException("the plan of " + plan.write().name() + " does not read " + field);
            }
        }
        return fields.get(field);
    }

    private void read(WritePlan.Fetch fetch, Id id) {
        Supplier<List<Instance>> given =
                () -> Stream.ofNullable(caller.find(id.entity(), id.key())).toList();
        if (run(fetch, id.key(), given).isEmpty()) {
            absent.add(id);
        }
    }

    @Override
    public List<Id> holders(Reference reference, Id target) {
        return holders.computeIfAbsent(List.of(reference, target), unread -> {
            WritePlan.Fetch fetch = fetchOf(
                    reference.holder(),
                    by -> by instanceof WritePlan.ByReference held && held.reference() == reference);
            return run(
                    requireNonNull(fetch, reference::toString),
                    target.key(),
                    () -> caller.holders(reference, target.key()));
        });
    }

    /** The instances that meet a delete's condition; none if the plan deletes them unread. */
    List<Id> matching(WriteStep.DeleteWhere delete, List<Object> parameters) {
        WritePlan.Fetch fetch = fetchOf(delete.entity(), new WritePlan.ByCondition(delete.condition())::equals);
        return fetch == null ? List.of() : run(fetch, parameters, List::of);
    }

    private List<Id> run(WritePlan.Fetch fetch, List<Object> parameters, Supplier<List<Instance>> supplied) {
        List<Id> ids = new ArrayList<>();
        if (fetch.plan() == null) {
            supplied.get().forEach(instance -> ids.add(remember(fetch, instance)));
        } else {
            start(fetch, parameters).get().forEach(row -> ids.add(remember(fetch, instanceOf(fetch, row))));
            started.remove(new Request(fetch.entity(), fetch.by(), parameters));
        }
        return ids;
    }

    private Supplier<List<List<@Nullable Object>>> start(WritePlan.Fetch fetch, List<Object> parameters) {
        ReadPlan read = requireNonNull(fetch.plan());
        return started.computeIfAbsent(
                new Request(fetch.entity(), fetch.by(), parameters),
                unsent -> new ReadRunner(store).start(read, parameters));
    }

    /** Sends together the reads whose keys the caller has given, so that they cost one round trip. */
    void readAhead(Id id, Map<Reference, List<Object>> targets) {
        for (WritePlan.Fetch fetch : plan.fetches()) {
            for (Node walk : fetch.plan() == null ? List.<Node>of() : fetch.walks()) {
                boolean byKey = fetch.by() instanceof WritePlan.ByKey;
                if (fetch.by() instanceof WritePlan.ByReference held
                        ? walk.steps().equals(List.of(held.reference().backward()))
                        : walk.isRoot()) {
                    start(fetch, id.key());
                } else if (byKey && walk.steps().size() == 1 && walk.step().forward()) {
                    Reference reference = walk.step().reference();
                    Stream.ofNullable(
                                    reference.identifying()
                                            ? id.owner(reference).key()
                                            : targets.get(reference))
                            .forEach(key -> start(fetch, key));
                }
            }
        }
    }

    private Id remember(WritePlan.Fetch fetch, Instance instance) {
        Id id = new Id(instance.entity(), instance.key());
        Map<Object, @Nullable Object> fields = known.computeIfAbsent(id, unseen -> new HashMap<>());
        for (Term field : fetch.fields()) {
            if (field.node().isRoot()) {
                fields.put(field.attribute(), instance.values().get(field.attribute()));
            } else {
                Reference reference = field.node().steps().get(0).reference();
                fields.put(reference, Id.targetOf(instance, reference));
            }
        }
        refuseIfTaken(id);
        return id;
    }

    private static Instance instanceOf(WritePlan.Fetch fetch, List<@Nullable Object> row) {
        Map<Attribute, Object> values = new HashMap<>();
        Map<Reference, List<Object>> targets = new HashMap<>();
        List<Object> key = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Term field = fetch.fields().get(i);
            Object value = row.get(i);
            if (value == null) {
                continue;
            }
            if (i < fetch.entity().key().size()) {
                key.add(Values.canonical(field.type(), value));
            }
            if (field.node().isRoot()) {
                values.put(field.attribute(), value);
            } else {
                targets.computeIfAbsent(field.node().steps().get(0).reference(), unseen -> new ArrayList<>())
                        .add(Values.canonical(field.type(), value));
            }
        }
        return new Instance(fetch.entity(), key, values, targets);
    }
}
