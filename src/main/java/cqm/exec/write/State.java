package cqm.exec.write;

import cqm.model.Attribute;
import cqm.model.Reference;
import cqm.model.Step;
import cqm.model.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instances as one write sees them, before it or after. */
interface State {
    /** Thrown on asking for a field of an instance that does not exist. */
    final class Missing extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Missing() {
            super(null, null, false, false);
        }
    }

    /** Whether the instance is there, as far as is known without a read. */
    boolean mayExist(Id id);

    /** An attribute that is not part of the key. */
    @Nullable
    Object field(Id id, Attribute attribute);

    /** The target of a reference that is not identifying. */
    @Nullable
    Id pointer(Id id, Reference reference);

    List<Id> holders(Reference reference, Id target);

    default @Nullable Object value(Id id, Attribute attribute) {
        return attribute.marks().key() ? id.keyValue(attribute) : field(id, attribute);
    }

    default @Nullable Id target(Id id, Reference reference) {
        return reference.identifying() ? id.owner(reference) : pointer(id, reference);
    }

    /** A term of the instance's own entity, along references that it holds. */
    default @Nullable Object value(Id id, Term term) {
        Id at = id;
        for (Step step : term.node().steps()) {
            at = step.forward()
                    ? target(at, step.reference())
                    : holders(step.reference(), at).stream().findFirst().orElse(null);
            if (at == null) {
                return null;
            }
        }
        return term.valueOf(value(at, term.attribute()));
    }
}
