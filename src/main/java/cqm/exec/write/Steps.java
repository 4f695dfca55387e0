package cqm.exec.write;

import static java.util.Objects.requireNonNull;

import cqm.data.Conditions;
import cqm.data.Instance;
import cqm.data.Numbers;
import cqm.data.Outcome;
import cqm.data.StepCall;
import cqm.design.change.Cause;
import cqm.design.plan.TableChange;
import cqm.design.plan.WritePlan;
import cqm.model.Attribute;
import cqm.model.Entity;
import cqm.model.Reference;
import cqm.model.WriteStep;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies a write's steps to the instances in hand, and notes which instances each cause has changed. */
final class Steps {
    private final WritePlan plan;
    private final Before before;
    private final After after;
    private final Claims claims;
    private final Instant now;
    private final Map<Cause.Origin, Set<Id>> touched = new HashMap<>();
    private long timestamp;

    Steps(WritePlan plan, Before before, Instant now, long timestamp) {
        this.plan = plan;
        this.before = before;
        this.after = new After(before);
        this.claims = new Claims(plan.claims(), after, now);
        this.now = now;
        this.timestamp = timestamp;
    }

    State before() {
        return before;
    }

    State after() {
        return after;
    }

    Claims claims() {
        return claims;
    }

    Set<Id> touched(Cause.Origin origin) {
        return touched.getOrDefault(origin, Set.of());
    }

    /** An instance that this write inserts has no earlier version to compare or to follow. */
    boolean hasInserted(Id id) {
        return touched(new Cause.Origin(Cause.Kind.INSERT, id.entity(), null)).contains(id);
    }

    /** The write's own timestamp. A guarded write's is later than that of every guarded write before it. */
    long timestamp() {
        return timestamp;
    }

    /** Throws {@link Refused} if the step cannot be taken. */
    void apply(WriteStep step, StepCall call) {
        Id id = new Id(step.entity(), call.instance().key());
        if (isSingleStep() && !(step instanceof WriteStep.DeleteWhere)) {
            before.readAhead(id, targetsSet(step, call.instance()));
        }
        if (step instanceof WriteStep.Insert) {
            insert(id, call.instance());
        } else if (step instanceof WriteStep.DeleteWhere delete) {
            delete(before.matching(delete, call.parameters()).stream()
                    .filter(after::mayExist)
                    .toList());
        } else if (after.exists(id, true)) {
            if (!Conditions.hold(step.condition(), term -> after.value(id, term), call.parameters())) {
                throw new Refused(Outcome.CONDITION_FAILED);
            }
            if (step instanceof WriteStep.Update update) {
                update(id, update, call.instance());
            } else {
                delete(List.of(id));
            }
        }
    }

    private boolean isSingleStep() {
        return plan.write().steps().size() == 1;
    }

    private static Map<Reference, List<Object>> targetsSet(WriteStep step, Instance instance) {
        Map<Reference, List<Object>> targets = new HashMap<>(instance.targets());
        if (!(step instanceof WriteStep.Insert)) {
            targets.keySet().retainAll(step instanceof WriteStep.Update update ? update.point() : List.of());
        }
        return targets;
    }

    private void insert(Id id, Instance instance) {
        Entity entity = id.entity();
        boolean replaces =
                entity.onDuplicate() == Entity.OnDuplicate.REPLACED && needsOldRows(entity) && after.exists(id, false);
        Map<Object, @Nullable Object> fields = new HashMap<>(instance.values());
        Instant end = entity.ttl() == null ? null : now.plus(entity.ttl());
        for (Reference reference : entity.references()) {
            Id target = existing(reference.identifying() ? id.owner(reference) : Id.targetOf(instance, reference));
            fields.put(reference, target);
            if (target != null && !reference.optional() && reference.target().expires()) {
                Instant required = (Instant) requireNonNull(after.field(target, Attribute.EXPIRES));
                end = end == null || required.isBefore(end) ? required : end;
            }
        }
        if (!replaces && !after.isChanged(id)) {
            before.assumeAbsent(id);
        }
        fields.put(Attribute.EXPIRES, end);
        fields.put(Attribute.INSERTED, now);
        fields.put(Attribute.VERSION, timestamp);
        touch(Cause.Kind.INSERT, id, null);
        claims.track(id, false, () -> after.insert(id, fields));
    }

    private boolean needsOldRows(Entity entity) {
        return plan.changes().stream()
                .anyMatch(change -> change instanceof TableChange.OfRows rows
                        && rows.impact().before() != null
                        && rows.impact().origin().entity() == entity);
    }

    /** A target that the caller named, which refuses the write if it is known not to exist. */
    private @Nullable Id existing(@Nullable Id target) {
        if (target != null && !after.mayExist(target)) {
            throw new Refused(Outcome.MISSING_TARGET);
        }
        return target;
    }

    private void update(Id id, WriteStep.Update update, Instance given) {
        if (plan.guard() != null && plan.guard().step() == update && !hasInserted(id)) {
            timestamp = Math.max(
                    timestamp,
                    Numbers.decimal(after.field(id, Attribute.VERSION)).longValue() + 1);
            after.set(id, Attribute.VERSION, timestamp);
        }
        touch(Cause.Kind.UPDATE, id, null);
        claims.track(id, true, () -> {
            update.set()
                    .forEach(
                            attribute -> after.set(id, attribute, given.values().get(attribute)));
            for (Attribute attribute : update.add()) {
                after.set(
                        id,
                        attribute,
                        Numbers.add(
                                attribute,
                                after.field(id, attribute),
                                given.values().get(attribute)));
            }
            update.point().forEach(reference -> after.set(id, reference, existing(Id.targetOf(given, reference))));
            update.clear().forEach(reference -> after.set(id, reference, null));
        });
    }

    private void delete(List<Id> named) {
        Set<Id> gone = new LinkedHashSet<>();
        named.forEach(id -> gather(id, gone));
        gone.forEach(id -> refuseIfRequired(id, gone));
        gone.forEach(this::clearReferencesTo);
        for (Id id : gone) {
            touch(Cause.Kind.DELETE, id, null);
            giveUp(id, () -> after.delete(id));
        }
    }

    private void refuseIfRequired(Id id, Set<Id> gone) {
        for (Reference referrer : id.entity().referrers()) {
            if (!referrer.identifying() && !referrer.optional() && !gone.containsAll(after.holders(referrer, id))) {
                throw new Refused(Outcome.STILL_REQUIRED);
            }
        }
    }

    private void clearReferencesTo(Id id) {
        for (Reference referrer : id.entity().referrers()) {
            if (referrer.optional() && plan.cascades().contains(referrer)) {
                for (Id holder : after.holders(referrer, id)) {
                    touch(Cause.Kind.CLEAR, holder, referrer);
                    giveUp(holder, () -> after.set(holder, referrer, null));
                }
            }
        }
    }

    /** The values that an instance gives up matter only to a later step, which may take them. */
    private void giveUp(Id id, Runnable change) {
        if (isSingleStep()) {
            change.run();
        } else {
            claims.track(id, true, change);
        }
    }

    private void gather(Id id, Set<Id> gone) {
        if (gone.add(id)) {
            for (Reference referrer : id.entity().referrers()) {
                if (referrer.identifying() && plan.cascades().contains(referrer)) {
                    before.refuseIfHeld(referrer, id);
                    after.holders(referrer, id).forEach(holder -> gather(holder, gone));
                }
            }
        }
    }

    private void touch(Cause.Kind kind, Id id, @Nullable Reference cleared) {
        touched.computeIfAbsent(new Cause.Origin(kind, id.entity(), cleared), unseen -> new LinkedHashSet<>())
                .add(id);
    }
}
