package cqm.shell;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;

/** JLine and jansi unpack a native library into the temporary folder, and cqm works without them where they cannot. */
public final class NativeLibraries {
    private NativeLibraries() {}

    /** Runs work that loads one, without the complaint that a full or read-only folder would draw. */
    public static <T> T loadQuietly(Supplier<T> work) {
        PrintStream err = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        try {
            return work.get();
        } finally {
            System.setErr(err);
        }
    }
}
