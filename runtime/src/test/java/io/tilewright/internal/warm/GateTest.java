package io.tilewright.internal.warm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilewright.internal.platform.Platform;
import io.tilewright.testing.ChildJvm;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A loop whose vector form boxes when the test says so. Gates are shared by a JVM, so this one has its own. */
class GateTest {
    private static final long MANY = 1 << 24;

    @Test
    void aGateFollowsItsLoop() throws Exception {
        assumeTrue(Platform.vectorized());
        String output = ChildJvm.run(GateTest.class, ChildJvm.VECTOR_MODULE);
        assertEquals(
                1, output.lines().filter(line -> line.contains("keeps boxing")).count(), output);
    }

    public static void main(String[] args) throws InterruptedException {
        Moody loop = new Moody();
        Gate gate = new Gate(loop, 0, "moody", 1, 1);
        assertEquals(Gate.CLOSED, gate.admit(MANY));
        assertStaysClosed(gate);
        loop.boxes = false;
        assertOpens(gate);

        // It loses its compiled code, and gets it back.
        loop.boxes = true;
        callAndBox(gate, loop);
        assertStaysClosed(gate);
        loop.boxes = false;
        assertOpens(gate);

        // Only real calls box, which no rehearsal can mend.
        for (int call = 0; call < 100 && Warmer.await(TimeUnit.MINUTES.toNanos(1)); call++) {
            callAndBox(gate, loop);
        }
        assertEquals(Gate.State.ABANDONED, gate.state());
        assertEquals(Gate.CLOSED, gate.admit(MANY));
    }

    private static void callAndBox(Gate gate, Moody loop) {
        long pass = gate.admit(MANY);
        loop.box = new float[8];
        gate.review(pass);
    }

    private static void assertStaysClosed(Gate gate) throws InterruptedException {
        assertFalse(Warmer.await(TimeUnit.MILLISECONDS.toNanos(30)));
        assertEquals(Gate.CLOSED, gate.admit(MANY));
    }

    private static void assertOpens(Gate gate) throws InterruptedException {
        assertTrue(Warmer.await(TimeUnit.MINUTES.toNanos(1)));
        assertNotEquals(Gate.CLOSED, gate.admit(MANY));
    }

    private static final class Moody extends LoopSet {
        volatile boolean boxes = true;

        @SuppressWarnings("UnusedVariable") // It keeps the allocation from being optimized away.
        volatile Object box;

        @Override
        protected void rehearse(int loop, int count, int length, int run, Props props) {
            if (boxes) {
                box = new float[8];
            }
        }
    }
}
