package cqm.command.cluster;

import cqm.cluster.Progress;
import cqm.command.Context;
import cqm.design.size.Figures;
import cqm.text.Cancellation;

/** Shows a task's progress on one line, which it clears when closed, and ends the task at Ctrl-C. */
final class ProgressBar implements Progress, AutoCloseable {
    private static final int WIDTH = 20;
    private static final long REDRAW_NANOS = 100_000_000;

    private final Context context;
    private final long start = System.nanoTime();
    private long drawn = start;

    ProgressBar(Context context) {
        this.context = context;
        context.out().flush();
    }

    @Override
    public void report(String task, long done, long total) {
        Cancellation.check();
        long now = System.nanoTime();
        if (now - drawn >= REDRAW_NANOS) {
            drawn = now;
            context.user().progress(task + amount(done, total) + "  " + (now - start) / 1_000_000_000 + " s");
        }
    }

    private static String amount(long done, long total) {
        if (total == 0) {
            return done == 0 ? "" : ": " + Figures.exact(done);
        }
        double share = Math.min(1, (double) done / total);
        int filled = (int) (share * WIDTH);
        return " [" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + (int) (100 * share) + "%";
    }

    @Override
    public void close() {
        context.user().progress("");
    }
}
