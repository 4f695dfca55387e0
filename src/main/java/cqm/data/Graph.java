package cqm.data;

import cqm.model.Entity;
import cqm.model.Reference;
import cqm.model.Step;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instances and the references between them, as a join walks them. */
interface Graph {
    Collection<Instance> instances(Entity entity);

    @Nullable
    Instance target(Instance holder, Reference reference);

    List<Instance> holders(Reference reference, Instance target);

    /** Whether an instance was deleted, and is here only as the target of instances that expired before that. */
    default boolean isDeleted(Instance instance) {
        return false;
    }

    /** The instances that a step leads to. */
    default List<Instance> follow(Instance from, Step step) {
        if (!step.forward()) {
            return holders(step.reference(), from);
        }
        Instance target = target(from, step.reference());
        return target == null ? List.of() : List.of(target);
    }
}
