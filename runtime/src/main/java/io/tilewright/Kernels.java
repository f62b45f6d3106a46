package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.memory.Ranges;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The functions of the kernel language, meant for {@code import static io.tilewright.Kernels.*}. */
public final class Kernels {
    private Kernels() {}

    /** The body of a {@code grid} over three {@link Blocks}. */
    @FunctionalInterface
    public interface ThreeRangeConsumer {
        /** Runs one block, given its range from each of the three. */
        void accept(Range first, Range second, Range third);
    }

    /** Returns the indices from 0 up to {@code size}, which must not be negative. */
    public static Range range(int size) {
        return range(0, size);
    }

    /** Returns the indices from {@code start} up to but without {@code end}, which must not be less. */
    public static Range range(int start, int end) {
        return new Range(start, Ranges.size(start, end, null));
    }

    /** Returns {@code a}, or fails if the two sizes differ. The starts may. */
    public static Range same(Range a, Range b) {
        Errors.requireSame(required(a, "a").size(), required(b, "b").size(), "the sizes given to same");
        return a;
    }

    /** Throws a {@link KernelException} with {@code message} unless the condition holds. */
    public static void require(boolean condition, String message) {
        if (!condition) {
            throw Errors.of(message);
        }
    }

    /** Returns a tile of zeros with the sizes of the two ranges. */
    public static Tile zeros(Range rows, Range cols) {
        return full(rows, cols, 0);
    }

    /** Returns a tile with the sizes of the two ranges, all {@code value} rounded to float. */
    public static Tile full(Range rows, Range cols, double value) {
        return Tile.generate(TileShape.of(rows, cols), (_, _) -> (float) value);
    }

    /** Returns a column of {@code value}, whose column axis is a unit axis. */
    public static Tile fullColumn(Range rows, double value) {
        return Tile.generate(TileShape.column(Axis.of(rows, "rows")), (_, _) -> (float) value);
    }

    /** Returns a row of {@code value}, whose row axis is a unit axis. */
    public static Tile fullRow(Range cols, double value) {
        return Tile.generate(TileShape.row(Axis.of(cols, "cols")), (_, _) -> (float) value);
    }

    /** Returns the column of the indices in {@code rows}, whose column axis is a unit axis. */
    public static IntTile rowIndices(Range rows) {
        return IntTile.generate(TileShape.column(Axis.of(rows, "rows")), (i, _) -> rows.start() + i);
    }

    /** Returns the row of the indices in {@code cols}, whose row axis is a unit axis. */
    public static IntTile colIndices(Range cols) {
        return IntTile.generate(TileShape.row(Axis.of(cols, "cols")), (_, j) -> cols.start() + j);
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. Unit axes of all three broadcast. */
    public static Tile where(Mask mask, Tile a, Tile b) {
        TileShape shape =
                chosenShape(mask, required(a, "a").shape(), required(b, "b").shape());
        return Tile.generate(shape, (i, j) -> mask.at(i, j) ? a.at(i, j) : b.at(i, j));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static Tile where(Mask mask, Tile a, double b) {
        return where(mask, a, Tile.scalar(b));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static Tile where(Mask mask, double a, Tile b) {
        return where(mask, Tile.scalar(a), b);
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere, in the mask's shape. */
    public static Tile where(Mask mask, double a, double b) {
        return where(mask, Tile.scalar(a), Tile.scalar(b));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. Unit axes of all three broadcast. */
    public static IntTile where(Mask mask, IntTile a, IntTile b) {
        TileShape shape =
                chosenShape(mask, required(a, "a").shape(), required(b, "b").shape());
        return IntTile.generate(shape, (i, j) -> mask.at(i, j) ? a.at(i, j) : b.at(i, j));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static IntTile where(Mask mask, IntTile a, int b) {
        return where(mask, a, IntTile.scalar(b));
    }

    /**
     * Runs {@code body} once for each block, and returns when all have ended. Compiled, the blocks run on all cores in
     * any order, so one must not write what another reads or writes. The plain Java run takes them one by one and reports
     * two that write the same element. Grids do not nest, a stage holds none, and blocks cannot use a thread-confined
     * segment or wait on another rank.
     */
    public static void grid(Blocks blocks, Consumer<Range> body) {
        required(body, "body");
        PlainGrid.run(List.of(required(blocks, "blocks")), block -> body.accept(block.get(0)));
    }

    /** Runs {@code body} for each pair of blocks, as {@link #grid(Blocks, Consumer)} does for each block. */
    public static void grid(Blocks first, Blocks second, BiConsumer<Range, Range> body) {
        required(body, "body");
        PlainGrid.run(
                List.of(required(first, "first"), required(second, "second")),
                block -> body.accept(block.get(0), block.get(1)));
    }

    /** Runs {@code body} for each triple of blocks, as {@link #grid(Blocks, Consumer)} does for each block. */
    public static void grid(Blocks first, Blocks second, Blocks third, ThreeRangeConsumer body) {
        required(body, "body");
        PlainGrid.run(
                List.of(required(first, "first"), required(second, "second"), required(third, "third")),
                block -> body.accept(block.get(0), block.get(1), block.get(2)));
    }

    /**
     * Runs the stages side by side, and returns when all have ended. They share written memory only where a push and its
     * pop order them. If one throws, the others stop and its exception reaches the caller; if all that are left wait on
     * FIFOs, that is a {@link DeadlockException}; and a tile left in a FIFO at the end is an error. A stage holds no
     * {@code grid} or {@code concurrently}, and does not wait on another rank. In the plain Java run each stage has a
     * thread, but they take turns in a fixed order.
     */
    public static void concurrently(Runnable... stages) {
        PlainPipeline.run(required(stages, "stages"));
    }

    /**
     * Returns a FIFO for one {@code concurrently}, which holds up to {@code slots} tiles of any size. The count is
     * positive, and a constant in a kernel.
     */
    public static Fifo fifo(int slots) {
        return Fifo.withSlots(slots);
    }

    private static TileShape chosenShape(Mask mask, TileShape a, TileShape b) {
        return required(mask, "mask").shape().broadcast(a, "where").broadcast(b, "where");
    }
}
