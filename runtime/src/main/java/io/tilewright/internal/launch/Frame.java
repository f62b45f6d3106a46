package io.tilewright.internal.launch;

import io.tilewright.DType;
import io.tilewright.internal.fifo.Channel;
import io.tilewright.internal.matmul.Matmul;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.schedule.Cancellation;
import io.tilewright.internal.tile.TileBuffer;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a kernel, a block or a stage, which one thread runs at a time. A frame takes its views, tiles and
 * temporaries from pooled scratch while it is being built, and at no other time. It then serves call after call, taking
 * turns on those items with other frames, so it must assume nothing of what they hold when it starts.
 */
public abstract class Frame {
    private static final int[] @Nullable [] NO_SHAPES = {};

    /** Iterations of a scalar loop between checkpoints: a millisecond or so of the slowest arithmetic. */
    private static final int LAP = 1 << 14;

    /** Stands for a tensor variable that is null. Nothing changes it. */
    protected static final View NO_TENSOR = new View();

    final Scratch scratch;
    final Cancellation cancellation;
    /** For a block, what had been taken of the scratch once it and its stages were built. */
    int @Nullable [] extent;

    private final @Nullable Launch launch;
    private int[] @Nullable [] shapes = NO_SHAPES;

    /** A frame within {@code parent}, which takes its scratch after what that has taken. */
    protected Frame(Frame parent) {
        this(parent.launch(), parent.scratch, parent.cancellation);
    }

    /** {@code launch} is null for the launch itself. */
    Frame(@Nullable Launch launch, Scratch scratch, Cancellation cancellation) {
        this.launch = launch;
        this.scratch = scratch;
        this.cancellation = cancellation;
    }

    /** The call that this frame is part of. */
    public final Launch launch() {
        return launch == null ? (Launch) this : launch;
    }

    /** Throws if the caller was interrupted, or another block or stage has failed. */
    protected final void checkpoint() {
        cancellation.check();
    }

    /** Where a scalar loop's next stretch ends. It is a {@link #checkpoint} unless that is the last stretch. */
    protected final int lap(int index, int end) {
        if ((long) end - index <= LAP) {
            return end;
        }
        checkpoint();
        return index + LAP;
    }

    protected final View view() {
        return scratch.view();
    }

    protected final TileBuffer floatTile() {
        return scratch.tile(DType.F32);
    }

    /** For ints, or a mask. */
    protected final TileBuffer intTile() {
        return scratch.tile(DType.I32);
    }

    protected final TileBuffer doubleTile() {
        return scratch.tile(DType.F64);
    }

    protected final Temporary temporary() {
        return new Temporary(scratch.memory());
    }

    protected final Matmul matmul() {
        return scratch.matmul();
    }

    /** {@code blocks} builds the grid's body, for each thread that takes part. */
    protected final Grid grid(Function<Frame, Block> blocks) {
        return new Grid(launch(), blocks);
    }

    protected final Channel channel(String name, int slots, Channel.Kind kind, int lanes, String place) {
        return new Channel(name, slots, kind, lanes, place, scratch::slot);
    }

    /** It takes arrays, which spare javac the type inference of lists. */
    protected final Pipeline pipeline(String place, Channel[] channels, Stage... stages) {
        return new Pipeline(launch(), place, channels, stages);
    }

    /** The sizes as an array, which this frame's next shape of as many axes overwrites. */
    protected final int[] shape() {
        return reusedShape(0);
    }

    protected final int[] shape(int a) {
        return with(reusedShape(1), 0, a);
    }

    protected final int[] shape(int a, int b) {
        return with(reusedShape(2), 0, a, b);
    }

    protected final int[] shape(int a, int b, int c) {
        return with(with(reusedShape(3), 0, a, b), 2, c);
    }

    protected final int[] shape(int a, int b, int c, int d) {
        return with(with(reusedShape(4), 0, a, b), 2, c, d);
    }

    protected final int[] shape(int a, int b, int c, int d, int e) {
        return with(with(with(reusedShape(5), 0, a, b), 2, c, d), 4, e);
    }

    protected final int[] shape(int a, int b, int c, int d, int e, int f) {
        return with(with(with(reusedShape(6), 0, a, b), 2, c, d), 4, e, f);
    }

    protected final int[] shape(int... sizes) {
        return sizes;
    }

    protected final int[] shapeOf(View view, @Nullable String at) {
        int[] shape = reusedShape(view.ndim(at));
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = view.extent(axis);
        }
        return shape;
    }

    private int[] reusedShape(int axes) {
        if (axes >= shapes.length) {
            shapes = Arrays.copyOf(shapes, axes + 1);
        }
        int[] shape = shapes[axes];
        if (shape == null) {
            shape = new int[axes];
            shapes[axes] = shape;
        }
        return shape;
    }

    private static int[] with(int[] shape, int axis, int size) {
        shape[axis] = size;
        return shape;
    }

    private static int[] with(int[] shape, int axis, int size, int nextSize) {
        return with(with(shape, axis, size), axis + 1, nextSize);
    }
}
