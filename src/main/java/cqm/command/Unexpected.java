package cqm.command;

import cqm.text.Refusal;
import java.util.Arrays;

/** Faults that no code foresaw, which the user sees without a stack trace. */
public final class Unexpected {
    private Unexpected() {}

    /** A refusal as it is, and a fault of cqm's own in one line. */
    public static Refusal asRefusal(Throwable fault) {
        return fault instanceof Refusal refusal ? refusal : new Refusal("internal", describe(fault));
    }

    private static String describe(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            return "out of memory; give Java more with CQM_JAVA_OPTS=-Xmx4g";
        }
        StackTraceElement origin = Arrays.stream(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("cqm."))
                .findFirst()
                .orElse(null);
        return "a fault in cqm, not in your model: " + fault.getClass().getSimpleName()
                + (fault.getMessage() == null ? "" : ", " + fault.getMessage())
                + (origin == null ? "" : " (" + origin.getFileName() + ":" + origin.getLineNumber() + ")");
    }
}
