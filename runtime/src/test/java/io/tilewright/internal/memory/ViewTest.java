package io.tilewright.internal.memory;

import static io.tilewright.internal.memory.RandomViews.afterWriting;
import static io.tilewright.internal.memory.RandomViews.contents;
import static io.tilewright.internal.memory.RandomViews.positions;
import static io.tilewright.internal.memory.RandomViews.room;
import static io.tilewright.internal.memory.RandomViews.storage;
import static io.tilewright.internal.memory.RandomViews.valuesOf;
import static io.tilewright.internal.memory.RandomViews.view;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.KernelException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ViewTest {
    private final Random random = new Random(1);

    private int[] anyShape() {
        int ndim = random.nextInt(4);
        return random.ints(ndim, 0, ndim < 3 && random.nextInt(20) == 0 ? 80 : 6)
                .toArray();
    }

    private Storage anyStorage(int[] shape) {
        DType[] types = EnumSet.range(DType.F32, DType.U8).toArray(DType[]::new);
        return storage(random, random.nextBoolean() ? DType.F32 : types[random.nextInt(types.length)], room(shape));
    }

    @Test
    void copiesBetweenAllTypesAndLayoutsAlsoUnderOverlap() {
        for (int trial = 0; trial < 3000; trial++) {
            int[] shape = anyShape();
            Storage memory = anyStorage(shape);
            View to = view(random, memory, shape);
            Storage readOnlyAlias =
                    Storage.ofSegment(memory.type(), memory.segment().asReadOnly());
            Storage source = random.nextBoolean() ? anyStorage(shape) : random.nextBoolean() ? memory : readOnlyAlias;
            View from = view(random, source, shape);
            double[] expected = afterWriting(to, valuesOf(from));
            to.copyFrom(from, null);
            assertArrayEquals(expected, contents(memory), "trial " + trial);
        }
    }

    @Test
    void fillsOnlyItsOwnElements() {
        for (int trial = 0; trial < 1000; trial++) {
            int[] shape = anyShape();
            View to = view(random, anyStorage(shape), shape);
            double[] expected = afterWriting(
                    to, Arrays.stream(valuesOf(to)).map(value -> 77).toArray());
            to.fill(77, null);
            assertArrayEquals(expected, contents(to.storage(null)), "trial " + trial);
        }
    }

    @Test
    void reshapesExactlyWhenStridesCanDoIt() {
        int[][] shapes = {{24}, {4, 6}, {6, 4}, {2, 12}, {2, 3, 4}, {4, 3, 2}, {2, 2, 6}, {1, 24, 1}, {2, 1, 2, 3, 2}};
        int refused = 0;
        for (int trial = 0; trial < 2000; trial++) {
            int[] from = shapes[random.nextInt(shapes.length)];
            int[] to = shapes[random.nextInt(shapes.length)];
            View view = view(random, Storage.allocate(DType.I8, room(from), null), from);
            long[] before = positions(view);
            if (hasStrides(before, to)) {
                view.reshape(view, to, null);
                assertArrayEquals(to, view.shape(null));
            } else {
                assertThrows(KernelException.class, () -> view.reshape(view, to, null));
                refused++;
            }
            assertArrayEquals(before, positions(view));
        }
        assertTrue(refused > 100 && refused < 1900);
    }

    private static boolean hasStrides(long[] positions, int[] shape) {
        int step = 1;
        for (int axis = shape.length - 1; axis >= 0; step *= shape[axis--]) {
            for (int i = 0; i < positions.length; i++) {
                if (i / step % shape[axis] > 0
                        && positions[i] - positions[i - step] != positions[step] - positions[0]) {
                    return false;
                }
            }
        }
        return true;
    }

    @Test
    void columnBlocksOfOneMatrixDoNotOverlap() {
        View matrix = View.zeros(DType.F32, new int[] {4, 8}, null);
        View left = new View();
        View right = new View();
        left.slice(matrix, 1, 0, 4, null);
        right.slice(matrix, 1, 4, 4, null);
        right.transpose(right, null);
        assertFalse(Overlap.mayOverlap(left, right));
        assertTrue(Overlap.mayOverlap(matrix, right));
    }

    @Test
    void aHeapSegmentOverAMatchingArrayBecomesThatArray() {
        float[] array = {1, 2, 3};
        View view = View.of(MemorySegment.ofArray(array).asSlice(4), DType.F32, new int[0], null);
        assertSame(array, view.storage(null).floats());
        assertEquals(2, view.get(0, null));
    }

    @Test
    void failuresNameTheArgument() {
        View view = new View();
        view.bind(null, "x");
        view.requireShared("K.java:3");
        assertEquals(
                "K.java:3: argument 'x' is null",
                assertThrows(KernelException.class, () -> view.rows("K.java:3")).getMessage());
        try (Arena arena = Arena.ofConfined()) {
            view.bind(View.of(arena.allocate(8), DType.F32, new int[0], null), "y");
            view.slice(view, 0, 1, 1, null);
            assertTrue(assertThrows(KernelException.class, () -> view.requireShared(null))
                    .getMessage()
                    .contains("'y' is in a thread-"));
        }
    }
}
