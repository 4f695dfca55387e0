package cqm.cluster;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Write timestamps, in microseconds. A conditional write takes its timestamp from the server's clock and every other
 * from this one, so this one follows the server's: otherwise a later write could lose to an earlier one.
 */
final class WriteClock {
    private final long offset;
    private final AtomicLong last = new AtomicLong();

    /** @param serverMillis asks the server for its time */
    WriteClock(LongSupplier serverMillis) {
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            long sent = localMicros();
            long server = serverMillis.getAsLong() * 1000;
            least = Math.max(least, server - localMicros());
            most = Math.min(most, server + 999 - sent);
        }
        offset = Math.max(least, Math.min(most, 0));
    }

    private static long localMicros() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    long next() {
        long now = localMicros() + offset;
        return last.updateAndGet(previous -> Math.max(previous + 1, now));
    }

    /** The server's clock counts whole milliseconds: waits for one that starts after every timestamp so far. */
    void awaitNextMillisecond() {
        long next = (last.get() / 1000 + 1) * 1000;
        for (long left = next - offset - localMicros(); left > 0; left = next - offset - localMicros()) {
            LockSupport.parkNanos(left * 1000);
        }
    }
}
