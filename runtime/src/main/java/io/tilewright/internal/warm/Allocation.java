package io.tilewright.internal.warm;

import com.sun.management.ThreadMXBean;
import io.tilewright.internal.platform.Platform;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** Tells how much the current thread has allocated, which is how boxed vectors show. */
final class Allocation {
    /** On a virtual thread, and in a JVM without the module jdk.management. */
    static final long UNKNOWN = -1;

    private static final boolean MANAGED = Platform.hasModule("jdk.management");

    private Allocation() {}

    static long bytes() {
        return MANAGED ? Managed.bytes() : UNKNOWN;
    }

    /** Loaded only where jdk.management is present. */
    private static final class Managed {
        private static final @Nullable ThreadMXBean THREADS =
                ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                                && threads.isThreadAllocatedMemorySupported()
                        ? threads
                        : null;

        static long bytes() {
            return THREADS == null ? UNKNOWN : THREADS.getCurrentThreadAllocatedBytes();
        }
    }
}
