package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.TileBuffer;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

/** Frames serve call after call, but keep nothing alive. */
final class FrameReuseTest {
    private static final Tensor ARGUMENT = Tensor.zeros(4, 4);

    private static final class Kernel extends Frame {
        final View part = view();
        final Grid grid = grid(parent -> new Block(parent) {
            final TileBuffer tile = floatTile();

            @Override
            protected void run(int first, int second, int third) {
                Load.matrix(tile, part, first, 1, 0, 4, null);
                lastTile = tile;
            }
        });

        TileBuffer lastTile;

        Kernel(Frame parent) {
            super(parent);
        }
    }

    private static Kernel call(int rows) {
        try (Launch launch = Launch.open("Test.kernel")) {
            Kernel frame = launch.frame(Kernel.class, Kernel::new);
            frame.part.transpose(launch.argument(ARGUMENT, "x"), null);
            frame.part.transpose(frame.part, null);
            frame.grid.run(rows, 1, 1, "Test.java:1");
            launch.succeeded();
            return frame;
        }
    }

    @Test
    void aWarmCallAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Tilewright.withThreads(1, () -> {
            Kernel kept = call(4);
            call(4);
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 1000; i++) {
                assertSame(kept, call(4));
            }
            long bytes = threads.getCurrentThreadAllocatedBytes() - before;
            assertTrue(bytes < 8000, bytes + " bytes in 1,000 calls");
        });
    }

    @Test
    void aReusedFrameLetsGoOfItsArguments() {
        Kernel kept = call(1);

        assertSame(kept, call(1));
        assertTrue(kept.part.isAbsent());
        assertEquals(0, kept.lastTile.rows);
    }

    @Test
    void aFrameThatFailedIsNotUsedAgain() {
        Kernel kept = call(4);

        assertThrows(KernelException.class, () -> call(5));
        assertNotSame(kept, call(4));
    }

    @Test
    void anIdleFrameIsCollected() {
        WeakReference<Kernel> idle = new WeakReference<>(call(4));

        eventually("the frame's collection", () -> {
            System.gc();
            return idle.refersTo(null);
        });
    }
}
