package cqm.exec.write;

import cqm.data.Instance;
import cqm.model.Attribute;
import cqm.model.Entity;
import cqm.model.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which instance: an entity, and its key in canonical form. The key also tells its owners. */
final class Id {
    private final Entity entity;
    private final List<Object> key;
    /** Kept, since every field of every row is looked up by it. */
    private final int hash;

    Id(Entity entity, List<Object> key) {
        this.entity = entity;
        this.key = key;
        this.hash = 31 * entity.hashCode() + key.hashCode();
    }

    /** The instance that one points at; null if it points at none. */
    static @Nullable Id targetOf(Instance holder, Reference reference) {
        List<Object> key = holder.targets().get(reference);
        return key == null ? null : new Id(reference.target(), key);
    }

    Entity entity() {
        return entity;
    }

    List<Object> key() {
        return key;
    }

    /** The instance that an identifying reference leads to. */
    Id owner(Reference reference) {
        int start = 0;
        for (Reference earlier : entity.references()) {
            if (earlier == reference) {
                break;
            }
            start += earlier.identifying() ? earlier.target().key().size() : 0;
        }
        return new Id(
                reference.target(),
                List.copyOf(key.subList(start, start + reference.target().key().size())));
    }

    Object keyValue(Attribute attribute) {
        return key.get(entity.key().lastIndexOf(entity.root().term(attribute)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Id id && hash == id.hash && entity == id.entity && key.equals(id.key);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
