package cqm.render.design;

import cqm.render.Wording;
import cqm.text.Name;
import cqm.text.Refusal;

/** How much the answer to a change says. Errors are always shown. */
public enum Feedback {
    VERBOSE("also explains each rule as it applies"),
    NORMAL("what changed, with whole tables"),
    CONCISE("one line for each change"),
    SILENT("errors only");

    private final String summary;

    Feedback(String summary) {
        this.summary = summary;
    }

    public String summary() {
        return summary;
    }

    public static Feedback named(String word) {
        for (Feedback level : values()) {
            if (Wording.of(level).equals(Name.fold(word))) {
                return level;
            }
        }
        throw new Refusal("usage", "`" + word + "` is not a feedback level: verbose, normal, concise or silent");
    }
}
