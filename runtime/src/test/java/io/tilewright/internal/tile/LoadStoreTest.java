package io.tilewright.internal.tile;

import static io.tilewright.internal.memory.RandomViews.afterWriting;
import static io.tilewright.internal.memory.RandomViews.contents;
import static io.tilewright.internal.memory.RandomViews.room;
import static io.tilewright.internal.memory.RandomViews.storage;
import static io.tilewright.internal.memory.RandomViews.valuesOf;
import static io.tilewright.internal.memory.RandomViews.view;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.memory.Packing;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadStoreTest {
    private static final DType[] TYPES = {DType.F32, DType.F32, DType.F32, DType.F16, DType.BF16, DType.I8, DType.U8};

    private final Random random = new Random(3);
    private final TileBuffer tile = new TileBuffer(DType.F32);
    private final TileBuffer ints = new TileBuffer(DType.I32);
    private final TileBuffer other = new TileBuffer(DType.F32);

    private int anySize() {
        return random.nextInt(random.nextInt(15) == 0 ? 80 : 5);
    }

    private View anyView(int... shape) {
        return view(random, storage(random, TYPES[random.nextInt(TYPES.length)], room(shape)), shape);
    }

    private static View region(View matrix, int row, int rows, int col, int cols) {
        View region = new View();
        region.slice(matrix, 0, row, rows, null);
        region.slice(region, 1, col, cols, null);
        return region;
    }

    private static View packed(View matrix) {
        View packed = new View();
        Packing.pack(packed, matrix, DType.F32, null);
        return packed;
    }

    private static double[] elements(TileBuffer buffer) {
        buffer.settle(null);
        assertTrue(buffer.cols != 1 || buffer.stride == 1, "a column is contiguous");
        return IntStream.range(0, buffer.rows * buffer.cols)
                .mapToDouble(i -> buffer.storage().getDouble(buffer.at(i / buffer.cols) + i % buffer.cols))
                .toArray();
    }

    private static int[] elementsOf(TileBuffer buffer) {
        return IntStream.range(0, buffer.rows)
                .map(i -> ((int[]) buffer.data)[buffer.at(i)])
                .toArray();
    }

    private static void loadIndices(TileBuffer into, int... indices) {
        Load.asColumn(into, View.of(Storage.ofArray(DType.I32, indices), new int[0], null), 0, indices.length, null);
    }

    @Test
    void loadsEveryLayoutPackedOnesToo() {
        for (int trial = 0; trial < 1500; trial++) {
            int rows = anySize();
            int cols = anySize();
            int col = anySize();
            View matrix = anyView(rows + 1, col + cols);
            View source = trial % 4 == 0 ? packed(matrix) : matrix;
            double[] expected = valuesOf(region(matrix, 1, rows, col, cols));
            Load.operand(tile, source, 1, rows, col, cols, null);
            other.copy(tile, null);
            assertArrayEquals(expected, elements(other));
            Load.matrix(tile, source, 1, rows, col, cols, null);
            assertArrayEquals(expected, elements(tile));
        }
    }

    @Test
    void padsAndGathers() {
        for (int trial = 0; trial < 1000; trial++) {
            View matrix = anyView(3, 4);
            View source = trial % 4 == 0 ? packed(matrix) : matrix;
            int row = random.nextInt(-5, 5);
            int col = random.nextInt(-5, 6);
            int cols = random.nextInt(6);
            Load.padded(tile, source, row, random.nextInt(5), col, cols, 99, null);
            double[] actual = elements(tile);
            for (int at = 0; at < actual.length; at++) {
                int i = row + at / cols;
                int j = col + at % cols;
                assertEquals(i < 0 || i >= 3 || j < 0 || j >= 4 ? 99 : matrix.get(i, j, null), actual[at]);
            }
            int[] indices = random.ints(5, 0, 3).toArray();
            loadIndices(ints, indices);
            Load.gatherRows(tile, source, ints, 1, 2, null);
            assertArrayEquals(
                    IntStream.range(0, 10)
                            .mapToDouble(at -> matrix.get(indices[at / 2], 1 + at % 2, null))
                            .toArray(),
                    elements(tile));
        }
    }

    @Test
    void aStoreOverItsOwnSourceWritesTheOldValuesAndKeepsTheTile() {
        for (int trial = 0; trial < 3000; trial++) {
            int rows = anySize();
            int cols = anySize();
            View to = anyView(rows, cols);
            Load.matrix(tile, view(random, to.storage(null), rows, cols), 0, rows, 0, cols, null);
            double[] loaded = elements(tile);
            double[] expected = afterWriting(to, loaded);
            switch (trial % 3) {
                case 0 -> Store.matrix(to, 0, 0, tile, null);
                case 1 -> {
                    tile.detachFrom(to, null);
                    to.fill(99, null);
                    Store.matrix(to, 0, 0, tile, null);
                }
                default -> {
                    Store.open(other, to, 0, rows, 0, cols, null);
                    tile.detachFrom(other, null);
                    other.settle(null);
                    other.fill(99);
                    for (int i = 0; i < rows; i++) {
                        System.arraycopy(tile.data, tile.at(i), other.data, other.at(i), cols);
                    }
                    Store.close(other);
                }
            }
            assertArrayEquals(expected, contents(to.storage(null)), "trial " + trial);
            assertArrayEquals(loaded, elements(tile), "trial " + trial);
        }
    }

    @Test
    void vectorsLoadAndStoreAsRowsAndColumns() {
        for (int trial = 0; trial < 1000; trial++) {
            int size = anySize();
            View to = anyView(size);
            View from = view(random, to.storage(null), size);
            double[] expected = afterWriting(to, valuesOf(from));
            if (trial % 2 == 0) {
                Load.asRow(tile, from, 0, size, null);
                tile.settle(null);
                Store.vector(to, 0, tile, null);
            } else {
                Load.asColumn(tile, from, 0, size, null);
                Store.openColumn(other, to, 0, size, null);
                tile.detachUnlessSame(other, null);
                tile.settle(null);
                other.settle(null);
                for (int i = 0; i < size; i++) {
                    other.storage().setFloat(other.at(i), tile.storage().getFloat(tile.at(i)));
                }
                Store.close(other);
            }
            assertArrayEquals(expected, contents(to.storage(null)), "trial " + trial);
        }
    }

    @Test
    void addsToWhatIsThere() {
        for (int trial = 0; trial < 300; trial++) {
            View matrix = anyView(3, 4);
            double[] expected = valuesOf(matrix);
            Store.openForAdd(other, matrix, 0, 3, 0, 4, null);
            assertArrayEquals(expected, elements(other));
            Store.close(other);

            Load.matrix(tile, matrix, 0, 3, 0, 4, null);
            loadIndices(ints, 1, 2, 3);
            assertThrows(KernelException.class, () -> Store.scatterAddRows(matrix, ints, 0, tile, null));
            int[] indices = {1, 2, 2};
            loadIndices(ints, indices);
            Store.scatterAddRows(matrix, ints, 0, tile, null);
            double[] added = expected.clone();
            for (int at = 0; at < added.length; at++) {
                expected[indices[at / 4] * 4 + at % 4] += added[at];
            }
            assertArrayEquals(expected, valuesOf(matrix));
        }
    }

    @Test
    void intsKeepEveryBitPattern() {
        int[] values = {-1, 0x7f800001, 0xff800001, Integer.MIN_VALUE, 1, 0};
        for (int trial = 0; trial < 50; trial++) {
            View matrix = view(random, storage(random, DType.I32, room(6, 2)), 6, 2);
            loadIndices(ints, values);
            Store.matrix(matrix, 0, 1, ints, null);
            assertEquals(values[2], matrix.getInt(2, 1, null));
            Load.matrix(ints, matrix, 0, 6, 1, 1, null);
            ints.settle(null);
            assertArrayEquals(values, elementsOf(ints));
        }
    }

    @Test
    void borrowsUntilAWriteCouldChangeTheTile() {
        View matrix = View.zeros(DType.F32, new int[] {8, 8}, null);
        Load.matrix(tile, matrix, 0, 4, 0, 4, null);
        tile.detachFrom(region(matrix, 0, 4, 4, 4), null);
        Store.open(other, matrix, 1, 3, 4, 4, null);
        tile.detachFrom(other, null);
        Store.open(other, matrix, 0, 4, 0, 4, null);
        tile.detachUnlessSame(other, null);
        assertTrue(tile.isBorrowed());
        tile.detachFrom(other, null);
        assertFalse(tile.isBorrowed());
    }

    @Test
    void aViewThatForbidsWritesIsBorrowedOnlyByLoads() {
        View matrix = View.zeros(DType.F32, new int[] {16, 2}, null);
        matrix.forbidWrites();
        View flat = new View();
        flat.reshape(region(matrix, 0, 1, 0, 2), new int[] {2}, null);
        Load.asRow(tile, flat, 0, 2, null);
        assertTrue(tile.isBorrowed());
        assertThrows(KernelException.class, () -> Store.vector(flat, 0, tile, null));
        assertThrows(KernelException.class, () -> Store.openRow(other, flat, 0, 2, null));
        assertThrows(KernelException.class, () -> Store.open(other, matrix, 0, 2, 0, 2, null));
    }

    @Test
    void checksEvenEmptyTilesAndRefusesHugeOnes() {
        View whole = View.zeros(DType.I32, new int[] {2, 2}, null);
        assertThrows(KernelException.class, () -> Load.matrix(tile, whole, 0, 0, 0, 0, null));
        assertThrows(KernelException.class, () -> Load.matrix(ints, whole, 3, 0, 0, 0, null));
        assertThrows(KernelException.class, () -> Load.matrix(ints, whole, Integer.MAX_VALUE, 1, 0, 0, null));
        assertTrue(assertThrows(KernelException.class, () -> tile.allocate(65536, 65536, null))
                .getMessage()
                .contains("limit"));
    }

    @Test
    void transposesSlicesAndFindsExtremes() {
        for (int trial = 0; trial < 300; trial++) {
            int rows = anySize();
            int cols = anySize();
            View matrix = anyView(rows + 1, cols + 1);
            Load.matrix(tile, matrix, 0, rows + 1, 0, cols + 1, null);
            tile.settle(null);
            Rearrange.slice(other, tile, 1, rows, 1, cols, null);
            assertArrayEquals(valuesOf(region(matrix, 1, rows, 1, cols)), elements(other));
            Rearrange.transpose(other, tile, null);
            matrix.transpose(matrix, null);
            assertArrayEquals(valuesOf(matrix), elements(other));
        }
        float[] values = {-0f, 0, -1, -1, 1, Float.NaN, 9, Float.NaN};
        Load.matrix(tile, View.of(Storage.ofArray(DType.F32, values), new int[] {2, 4}, null), 0, 2, 0, 4, null);
        Top.argMax(ints, tile, 10, null);
        assertArrayEquals(new int[] {10, 11}, elementsOf(ints));
        Top.argMin(ints, tile, 10, null);
        assertArrayEquals(new int[] {12, 11}, elementsOf(ints));
    }

    @Test
    void allocatesNothingOnceWarm() {
        View[] matrices = IntStream.range(0, 40).mapToObj(i -> anyView(9, 9)).toArray(View[]::new);
        View turned = new View();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] allocated = new long[20];
        for (int round = 0; round < allocated.length; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (View matrix : matrices) {
                turned.transpose(matrix, null);
                Load.matrix(tile, turned, 0, 8, 1, 8, null);
                Store.matrix(matrix, 1, 0, tile, null);
                Store.openForAdd(other, turned, 0, 9, 0, 9, null);
                Store.close(other);
                matrix.copyFrom(turned, null);
                turned.fill(1, null);
            }
            allocated[round] = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertEquals(0, Arrays.stream(allocated).min().orElseThrow());
    }
}
