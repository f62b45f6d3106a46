package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.plain.Aggregate;
import io.tilewright.internal.plain.Cut;
import io.tilewright.internal.plain.PlainGrid;
import io.tilewright.internal.plain.PlainPipeline;
import io.tilewright.internal.plain.PlainTile;
import io.tilewright.internal.plain.RandomDraw;
import io.tilewright.internal.plain.TileShape;
import io.tilewright.internal.plain.ValueType;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** The functions of the kernel language, meant for {@code import static io.tilewright.Kernels.*}. */
public final class Kernels {
    private Kernels() {}

    /** The body of a {@code grid} over three axes. */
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
        Ranges.same(required(a, "a").size(), required(b, "b").size(), "the sizes given to same", null);
        return a;
    }

    /** Throws a {@link KernelException} with {@code message} unless the condition holds. */
    public static void require(boolean condition, String message) {
        if (!condition) {
            throw Fault.at(null, message);
        }
    }

    /** Returns a tile of zeros with the sizes of the two ranges. */
    public static Tile zeros(Range rows, Range cols) {
        return full(rows, cols, 0);
    }

    /** Returns a tile with the sizes of the two ranges, all {@code value} rounded to float. */
    public static Tile full(Range rows, Range cols, double value) {
        return filled(TileShape.of(Range.extent(rows, "rows"), Range.extent(cols, "cols")), value);
    }

    /** Returns a column of {@code value}, whose column axis is a unit axis. */
    public static Tile fullColumn(Range rows, double value) {
        return filled(column(rows), value);
    }

    /** Returns a row of {@code value}, whose row axis is a unit axis. */
    public static Tile fullRow(Range cols, double value) {
        return filled(row(cols), value);
    }

    /** Returns the column of the indices in {@code rows}, whose column axis is a unit axis. */
    public static IntTile rowIndices(Range rows) {
        return new IntTile(PlainTile.of(ValueType.INT, column(rows), (i, _) -> rows.start() + i));
    }

    /** Returns the row of the indices in {@code cols}, whose row axis is a unit axis. */
    public static IntTile colIndices(Range cols) {
        return new IntTile(PlainTile.of(ValueType.INT, row(cols), (_, j) -> cols.start() + j));
    }

    /**
     * Returns random ints, with the sizes of the two ranges. Element (i, j) is the first word of Threefry-2x32-20 of
     * those two indices under the seed, so it does not depend on blocks, threads or ranks. The three kinds of random
     * tile share these bits: independent draws need different seeds.
     */
    public static IntTile randomInts(long seed, Range rows, Range cols) {
        return new IntTile(RandomDraw.INTS.of(seed, Range.extent(rows, "rows"), Range.extent(cols, "cols")));
    }

    /** Returns random floats in [0, 1): the upper 24 bits of {@link #randomInts}, over 2<sup>24</sup>. */
    public static Tile randomUniform(long seed, Range rows, Range cols) {
        return new Tile(RandomDraw.UNIFORM.of(seed, Range.extent(rows, "rows"), Range.extent(cols, "cols")));
    }

    /**
     * Returns random floats of the standard normal distribution, by the Box-Muller transform of the two words behind
     * {@link #randomInts}, with an absolute error under 1e-5.
     */
    public static Tile randomNormal(long seed, Range rows, Range cols) {
        return new Tile(RandomDraw.NORMAL.of(seed, Range.extent(rows, "rows"), Range.extent(cols, "cols")));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. Unit axes of all three broadcast. */
    public static Tile where(Mask mask, Tile a, Tile b) {
        return new Tile(PlainTile.where(Mask.elements(mask, "mask"), Tile.elements(a, "a"), Tile.elements(b, "b")));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static Tile where(Mask mask, Tile a, double b) {
        return where(mask, a, Tile.scalar(b));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static Tile where(Mask mask, double a, Tile b) {
        return where(mask, Tile.scalar(a), b);
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere, both rounded to float, in the mask's shape. */
    public static Tile where(Mask mask, double a, double b) {
        return where(mask, Tile.scalar(a), Tile.scalar(b));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. Unit axes of all three broadcast. */
    public static DoubleTile where(Mask mask, DoubleTile a, DoubleTile b) {
        return new DoubleTile(
                PlainTile.where(Mask.elements(mask, "mask"), DoubleTile.elements(a, "a"), DoubleTile.elements(b, "b")));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static DoubleTile where(Mask mask, DoubleTile a, double b) {
        return where(mask, a, DoubleTile.scalar(b));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static DoubleTile where(Mask mask, double a, DoubleTile b) {
        return where(mask, DoubleTile.scalar(a), b);
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. Unit axes of all three broadcast. */
    public static IntTile where(Mask mask, IntTile a, IntTile b) {
        return new IntTile(
                PlainTile.where(Mask.elements(mask, "mask"), IntTile.elements(a, "a"), IntTile.elements(b, "b")));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static IntTile where(Mask mask, IntTile a, int b) {
        return where(mask, a, IntTile.scalar(b));
    }

    /** Returns {@code a} where the mask holds and {@code b} elsewhere. */
    public static IntTile where(Mask mask, int a, IntTile b) {
        return where(mask, IntTile.scalar(a), b);
    }

    /**
     * Runs {@code body} once for each block, and returns when all have ended. Compiled, the blocks run on all cores in
     * any order, so one must not write what another reads or writes. The plain Java run takes them one by one and reports
     * two that write the same element. Grids do not nest, a stage holds none, and blocks cannot use a thread-confined
     * segment or wait on another rank.
     */
    public static void grid(GridAxis blocks, Consumer<Range> body) {
        required(body, "body");
        PlainGrid.run(List.of(cut(blocks, "blocks")), block -> body.accept(Range.of(block.get(0))));
    }

    /** Runs {@code body} for each pair of blocks, as {@link #grid(GridAxis, Consumer)} does for each block. */
    public static void grid(GridAxis first, GridAxis second, BiConsumer<Range, Range> body) {
        required(body, "body");
        PlainGrid.run(
                List.of(cut(first, "first"), cut(second, "second")),
                block -> body.accept(Range.of(block.get(0)), Range.of(block.get(1))));
    }

    /** Runs {@code body} for each triple of blocks, as {@link #grid(GridAxis, Consumer)} does for each block. */
    public static void grid(GridAxis first, GridAxis second, GridAxis third, ThreeRangeConsumer body) {
        required(body, "body");
        PlainGrid.run(
                List.of(cut(first, "first"), cut(second, "second"), cut(third, "third")),
                block -> body.accept(Range.of(block.get(0)), Range.of(block.get(1)), Range.of(block.get(2))));
    }

    /** The same as {@link #grid(GridAxis, Consumer)}. */
    public static void grid(Blocks blocks, Consumer<Range> body) {
        grid((GridAxis) blocks, body);
    }

    /** The same as {@link #grid(GridAxis, GridAxis, BiConsumer)}. */
    public static void grid(Blocks first, Blocks second, BiConsumer<Range, Range> body) {
        grid((GridAxis) first, second, body);
    }

    /** The same as {@link #grid(GridAxis, GridAxis, GridAxis, ThreeRangeConsumer)}. */
    public static void grid(Blocks first, Blocks second, Blocks third, ThreeRangeConsumer body) {
        grid((GridAxis) first, second, third, body);
    }

    /**
     * Runs a {@linkplain #grid(GridAxis, Consumer) grid}, and returns the sum of its blocks' results, or 0 if it has no
     * blocks. The order of the additions does not depend on the number of threads.
     */
    public static double gridSum(GridAxis blocks, ToDoubleFunction<Range> body) {
        return fold(Aggregate.SUM, blocks, body);
    }

    /** Like {@link #gridSum(GridAxis, ToDoubleFunction)}, for each pair of blocks. */
    public static double gridSum(GridAxis first, GridAxis second, ToDoubleBiFunction<Range, Range> body) {
        return fold(Aggregate.SUM, first, second, body);
    }

    /**
     * Runs a grid, and returns the greatest of its blocks' results, or negative infinity if it has no blocks. A NaN
     * wins.
     */
    public static double gridMax(GridAxis blocks, ToDoubleFunction<Range> body) {
        return fold(Aggregate.MAX, blocks, body);
    }

    /** Like {@link #gridMax(GridAxis, ToDoubleFunction)}, for each pair of blocks. */
    public static double gridMax(GridAxis first, GridAxis second, ToDoubleBiFunction<Range, Range> body) {
        return fold(Aggregate.MAX, first, second, body);
    }

    /**
     * Runs a grid, and returns the least of its blocks' results, or positive infinity if it has no blocks. A NaN wins.
     */
    public static double gridMin(GridAxis blocks, ToDoubleFunction<Range> body) {
        return fold(Aggregate.MIN, blocks, body);
    }

    /** Like {@link #gridMin(GridAxis, ToDoubleFunction)}, for each pair of blocks. */
    public static double gridMin(GridAxis first, GridAxis second, ToDoubleBiFunction<Range, Range> body) {
        return fold(Aggregate.MIN, first, second, body);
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

    private static TileShape column(Range rows) {
        return TileShape.column(Range.extent(rows, "rows").axis());
    }

    private static TileShape row(Range cols) {
        return TileShape.row(Range.extent(cols, "cols").axis());
    }

    private static Tile filled(TileShape shape, double value) {
        return new Tile(PlainTile.of(ValueType.FLOAT, shape, (_, _) -> value));
    }

    private static Cut cut(GridAxis axis, String name) {
        return switch (required(axis, name)) {
            case Blocks blocks -> blocks.cut();
            case Range range -> Cut.automatic(Range.extent(range, name));
        };
    }

    private static double fold(Aggregate aggregate, GridAxis blocks, ToDoubleFunction<Range> body) {
        required(body, "body");
        Aggregate.Running running = aggregate.start();
        grid(blocks, block -> running.add(body.applyAsDouble(block)));
        return running.result();
    }

    private static double fold(
            Aggregate aggregate, GridAxis first, GridAxis second, ToDoubleBiFunction<Range, Range> body) {
        required(body, "body");
        Aggregate.Running running = aggregate.start();
        grid(first, second, (a, b) -> running.add(body.applyAsDouble(a, b)));
        return running.result();
    }
}
