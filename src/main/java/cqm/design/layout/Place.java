package cqm.design.layout;

import cqm.design.keys.Tenancy;
import cqm.model.Node;
import org.jspecify.annotations.Nullable;

/** An access path at a table that is not built yet. */
record Place(Site site, Tenancy tenancy) {
    /** Only once the layout is built. */
    Seat seat(@Nullable Node start, boolean required) {
        return new Seat(site.table(), site.directoryTable(), tenancy, start, required);
    }
}
