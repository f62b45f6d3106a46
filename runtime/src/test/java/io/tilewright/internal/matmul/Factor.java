package io.tilewright.internal.matmul;

import static io.tilewright.Kernels.range;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.TileBuffer;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.SplittableRandom;

/** One way in which a matrix of a product may lie in memory. What surrounds it there would spoil any sum. */
record Factor(Layout layout, DType type, boolean offHeap) {
    static final List<DType> NARROW = List.of(DType.F16, DType.BF16, DType.I8, DType.U8, DType.Q8_0, DType.Q4_0);

    enum Layout {
        /** Fills its memory, so that reading past it fails. */
        DENSE,
        ROWS,
        COLUMNS,
        SCATTERED,
        TRANSPOSE_FLAG,
        PACKED,
        PACKED_AND_TRANSPOSE_FLAG
    }

    /** A matrix as matmul takes it, and the values that its type has made of those that it was given. */
    record Laid(TileBuffer tile, boolean flagged, Tensor values) {}

    static Factor floats(Layout layout) {
        return new Factor(layout, DType.F32, false);
    }

    /** Half of them are arrays of the product's own type. */
    static Factor any(DType product, SplittableRandom random) {
        Layout layout = Layout.values()[random.nextInt(Layout.values().length)];
        if (random.nextBoolean()) {
            return new Factor(layout, product, false);
        }
        int choice = random.nextInt(NARROW.size() + 2);
        DType type = choice < NARROW.size() ? NARROW.get(choice) : choice == NARROW.size() ? DType.F32 : product;
        return new Factor(layout, type, random.nextBoolean());
    }

    Laid lay(Tensor matrix, DType product, SplittableRandom random) {
        boolean flagged = layout == Layout.TRANSPOSE_FLAG || layout == Layout.PACKED_AND_TRANSPOSE_FLAG;
        boolean packed = layout == Layout.PACKED || layout == Layout.PACKED_AND_TRANSPOSE_FLAG;
        Tensor stored = flagged ? matrix.transpose() : matrix;
        int rows = stored.size(0);
        int cols = stored.size(1);
        boolean dense = layout == Layout.DENSE || layout == Layout.TRANSPOSE_FLAG;
        int row = dense || random.nextBoolean() ? 0 : random.nextInt(3);
        int col = dense || random.nextBoolean() ? 0 : random.nextInt(packed ? 2 * PanelLayout.WIDTH : 4);
        Tensor whole;
        if (DTypes.hasBlocks(type)) {
            whole = quantize(stored, row, col, packed);
        } else {
            whole = blank(row + rows + (dense ? 0 : random.nextInt(2)), col + cols + (dense || packed ? 0 : 3));
            part(whole, row, rows, col, cols).copyFrom(stored);
            whole = packed ? whole.packed(type == DType.U8 ? DType.F16 : type) : whole;
        }
        TileBuffer tile = new TileBuffer(product);
        Load.operand(tile, Tensors.view(whole), row, rows, col, cols, null);
        Tensor held = part(whole.to(DType.F64), row, rows, col, cols);
        return new Laid(tile, flagged, flagged ? held.transpose() : held);
    }

    static double[] doubles(Tensor matrix) {
        double[] values = new double[matrix.size(0) * matrix.size(1)];
        Tensor.wrap(values, matrix.shape()).copyFrom(matrix);
        return values;
    }

    private static Tensor part(Tensor whole, int row, int rows, int col, int cols) {
        return whole.slice(0, range(row, row + rows)).slice(1, range(col, col + cols));
    }

    /** Blocks cannot hold NaN, so only large numbers surround these. */
    private Tensor quantize(Tensor matrix, int row, int col, boolean packed) {
        int rows = (row + matrix.size(0) + 31) & -32;
        int cols = (col + matrix.size(1) + 31) & -32;
        Tensor floats = Tensor.zeros(rows, packed ? col + matrix.size(1) : cols);
        floats.fill(9);
        part(floats, row, matrix.size(0), col, matrix.size(1)).copyFrom(matrix);
        if (packed) {
            return floats.packed(type);
        }
        Tensor blocks = layout == Layout.COLUMNS ? zeros(cols, rows).transpose() : zeros(rows, cols);
        blocks.copyFrom(floats);
        return blocks;
    }

    private Tensor blank(int rows, int cols) {
        return switch (layout) {
            case COLUMNS -> spoilers(cols, rows).transpose();
            case SCATTERED -> spoilers(rows, cols, 2).select(2, 1);
            default -> spoilers(rows, cols);
        };
    }

    private Tensor spoilers(int... shape) {
        Tensor tensor = zeros(shape);
        tensor.fill(type == DType.I8 || type == DType.U8 ? 100 : Double.NaN);
        return tensor;
    }

    private Tensor zeros(int... shape) {
        Tensor tensor = Tensor.zeros(type, shape);
        long bytes = Tensors.view(tensor).storage(null).segment().byteSize();
        return offHeap ? Tensor.wrap(Arena.ofAuto().allocate(bytes), type, shape) : tensor;
    }
}
