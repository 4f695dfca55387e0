package cqm.design;

import cqm.model.Model;
import org.jspecify.annotations.Nullable;

/** Derives designs, reusing what an edit left alone. The result depends on the model only. */
public final class Designer {
    private final PlainDesigner plain = new PlainDesigner();
    private @Nullable Workshop workshop;

    public Design design(Model model) {
        Workshop suited = workshop != null && workshop.suits(model) ? workshop : new Workshop(model);
        // One that fails half way is not used again.
        workshop = null;
        Design design = suited.design(model);
        workshop = suited;
        return plain.addTo(design);
    }
}
