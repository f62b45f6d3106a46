package io.tilewright.internal.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class GrowingBufferTest {
    @Test
    void keepsMemoryForEachTypeAndGrowsWithRoomToSpare() {
        GrowingBuffer buffer = GrowingBuffer.onHeap();
        Storage floats = buffer.take(DType.F32, 100, null);
        assertEquals(DType.I64, buffer.take(DType.I64, 5, null).type());
        assertSame(floats, buffer.take(DType.F32, 7, null));
        assertEquals(125, buffer.take(DType.F32, 101, null).floats().length);
    }

    @Test
    void nativeMemoryStartsOnACacheLineAndIsFreedWhenOutgrown() {
        GrowingBuffer buffer = GrowingBuffer.offHeap();
        MemorySegment small = buffer.take(DType.BF16, 3, null).segment();
        MemorySegment large = buffer.take(DType.BF16, 1000, null).segment();
        assertEquals(0, (small.address() | large.address()) % 64);
        assertFalse(small.scope().isAlive());
        assertTrue(large.scope().isAlive());
        buffer.free();
        assertFalse(large.scope().isAlive());
    }
}
