package cqm.exec.write;

import cqm.model.Attribute;
import cqm.model.Reference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The instances after the steps of a write so far: its changes, laid over what was there. */
final class After implements State {
    private final Before before;
    private final Map<Id, Map<Object, @Nullable Object>> changed = new LinkedHashMap<>();
    private final Set<Id> inserted = new HashSet<>();
    private final Set<Id> deleted = new HashSet<>();

    After(Before before) {
        this.before = before;
    }

    boolean isChanged(Id id) {
        return changed.containsKey(id) || deleted.contains(id);
    }

    /** @param unread the answer where the plan does not read the instance */
    boolean exists(Id id, boolean unread) {
        return isChanged(id) ? !deleted.contains(id) : before.exists(id, unread);
    }

    /** @param fields those that are missing are absent */
    void insert(Id id, Map<Object, @Nullable Object> fields) {
        deleted.remove(id);
        inserted.add(id);
        changed.put(id, fields);
    }

    void set(Id id, Object field, @Nullable Object value) {
        changed.computeIfAbsent(id, unchanged -> new HashMap<>()).put(field, value);
    }

    void delete(Id id) {
        changed.remove(id);
        deleted.add(id);
    }

    @Override
    public boolean mayExist(Id id) {
        return isChanged(id) ? !deleted.contains(id) : before.mayExist(id);
    }

    private @Nullable Map<Object, @Nullable Object> changeOf(Id id, Object field) {
        Map<Object, @Nullable Object> fields = changed.get(id);
        return fields != null && (inserted.contains(id) || fields.containsKey(field)) ? fields : null;
    }

    @Override
    public @Nullable Object field(Id id, Attribute attribute) {
        Map<Object, @Nullable Object> fields = changeOf(id, attribute);
        return fields == null ? before.field(id, attribute) : fields.get(attribute);
    }

    @Override
    public @Nullable Id pointer(Id id, Reference reference) {
        Map<Object, @Nullable Object> fields = changeOf(id, reference);
        return fields == null ? before.pointer(id, reference) : (Id) fields.get(reference);
    }

    @Override
    public List<Id> holders(Reference reference, Id target) {
        Set<Id> holders =
                new LinkedHashSet<>(inserted.contains(target) ? List.of() : before.holders(reference, target));
        holders.removeIf(holder -> deleted.contains(holder) || changeOf(holder, reference) != null);
        for (Id id : changed.keySet()) {
            if (id.entity() == reference.holder()
                    && changeOf(id, reference) != null
                    && target.equals(target(id, reference))) {
                holders.add(id);
            }
        }
        return List.copyOf(holders);
    }
}
