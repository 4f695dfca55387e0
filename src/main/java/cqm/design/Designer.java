package cqm.design;

import cqm.model.Model;
import org.jspecify.annotations.Nullable;

/** Derives designs, reusing what an edit left alone. The result depends on the model only. */
public final class Designer {
    private final PlainDesigner plain = new PlainDesigner();
    private @Nullable Workshop workshop;

    public Design design(Model model) {
        Workshop earlier = workshop;
        // One that is stopped half way is not used again.
        workshop = null;
        Workshop ready = Workshop.readyFor(model, earlier);
        Design design = ready.design(model);
        workshop = ready;
        return plain.addTo(design);
    }
}
