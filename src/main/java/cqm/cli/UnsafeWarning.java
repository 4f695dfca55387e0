package cqm.cli;

import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;

/**
 * From Java 24 on, the first use of {@code sun.misc.Unsafe} prints a warning for a library's maintainers. The Cassandra
 * driver's Netty and its copy of Guava both use it, and Guava cannot be told not to. The launcher passes the JVM's
 * option for this, which no manifest entry or later property can set, so {@code java -jar} marks the warning as given.
 */
final class UnsafeWarning {
    private static final int FIRST_JAVA = 24;

    private UnsafeWarning() {}

    static void forestall() {
        if (Runtime.version().feature() < FIRST_JAVA) {
            return;
        }
        try {
            Method mark = Class.forName("sun.misc.Unsafe").getDeclaredMethod("trySetMemoryAccessWarned");
            mark.setAccessible(true);
            mark.invoke(null);
        } catch (ReflectiveOperationException | InaccessibleObjectException anotherJdk) {
            // The warning then shows, and does no harm.
        }
    }
}
