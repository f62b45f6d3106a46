package io.tilewright.internal.memory;

import static io.tilewright.internal.memory.BlockFormat.LENGTH;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Copies a view with strides into one of Q8_0 or Q4_0 that lies apart from it. Callers have checked shapes and access. */
final class BlockCopies {
    /** The most elements along the block axis that are converted to floats at once. */
    private static final int RUN = 8 * LENGTH;

    /** How many such runs lie side by side, so that a transposed source is read in whole cache lines. */
    private static final int RUNS = 16;

    private final DType type;
    private final @Nullable String at;
    private final Plane piece = new Plane();
    private final float[] values;
    private final Storage floats;
    private final byte[] blocks;

    private BlockCopies(View to, @Nullable String at) {
        this.type = to.type(at);
        this.at = at;
        values = new float[(int) Math.min(RUN * RUNS, to.count())];
        floats = Storage.ofArray(DType.F32, values);
        blocks = new byte[(int) DTypes.bytes(type, RUN)];
    }

    static void copy(View from, View to, @Nullable String at) {
        int axis = BlockViews.axis(to);
        if (from.type(at) == to.type(at) && BlockViews.axis(from) == axis) {
            move(from, from.offset, to, to.offset, 0, axis);
            return;
        }
        // The first pass only checks, so that a failure leaves the target as it was.
        BlockCopies copies = new BlockCopies(to, at);
        copies.quantize(from, to, false);
        copies.quantize(from, to, true);
    }

    private static void move(View from, long at, View to, long toAt, int first, int blockAxis) {
        int axis = first;
        while (axis < to.ndim && (axis == blockAxis || to.sizes[axis] == 1)) {
            axis++;
        }
        if (axis == to.ndim) {
            Storage source = from.storage(null);
            Storage target = to.storage(null);
            long bytes = DTypes.bytes(target.type(), to.sizes[blockAxis]);
            MemorySegment.copy(
                    source.segment(), source.byteOffset(at), target.segment(), target.byteOffset(toAt), bytes);
            return;
        }
        for (int i = 0; i < to.sizes[axis]; i++) {
            move(from, at + i * from.strides[axis], to, toAt + i * to.strides[axis], axis + 1, blockAxis);
        }
    }

    private void quantize(View from, View to, boolean writes) {
        int axis = BlockViews.axis(to);
        if (to.ndim > 2) {
            int outer = axis == 0 ? 1 : 0;
            View source = new View();
            View target = new View();
            for (int i = 0; i < to.sizes[outer]; i++) {
                source.select(from, outer, i, at);
                target.select(to, outer, i, at);
                quantize(source, target, writes);
            }
            return;
        }
        int allRuns = to.ndim == 1 ? 1 : to.sizes[1 - axis];
        for (int run = 0, runs; run < allRuns; run += runs) {
            runs = Math.min(RUNS, allRuns - run);
            for (int start = 0, length; start < to.sizes[axis]; start += length) {
                length = Math.min(RUN, to.sizes[axis] - start);
                read(from, axis, run, runs, start, length);
                if (writes) {
                    long stride = to.ndim == 1 ? 0 : to.strides[1 - axis];
                    write(to.storage(at), to.offset + run * stride + start, stride, runs, length);
                } else {
                    check(runs * length);
                }
            }
        }
    }

    /** Converts runs along {@code axis} into rows of {@link #values}. */
    private void read(View from, int axis, int run, int runs, int start, int length) {
        if (from.ndim == 1) {
            piece.setVector(from, start, 1, length);
        } else if (axis == 1) {
            piece.setMatrix(from, run, runs, start, length);
        } else {
            piece.setMatrix(from, start, length, run, runs);
            piece.turn();
        }
        piece.copyTo(floats, 0, length);
    }

    private void check(int count) {
        int largest = 0;
        for (int i = 0; i < count; i++) {
            largest = Math.max(largest, BlockFormat.magnitudeBits(values[i]));
        }
        float magnitude = Float.intBitsToFloat(largest);
        if (!BlockFormat.holds(type, magnitude)) {
            String cause = Float.isNaN(magnitude)
                    ? "NaN"
                    : Float.isInfinite(magnitude)
                            ? "an infinity"
                            : "a magnitude of " + magnitude + ", whose scale would overflow F16";
            throw Fault.at(at, "a block of " + type + " cannot hold " + cause + "; nothing was written");
        }
    }

    private void write(Storage target, long first, long stride, int runs, int length) {
        int size = BlockFormat.bytes(type);
        for (int run = 0; run < runs; run++) {
            for (int block = 0; block < length / LENGTH; block++) {
                BlockFormat.encode(type, values, run * length + block * LENGTH, blocks, block * size);
            }
            long offset = target.byteOffset(first + run * stride);
            MemorySegment.copy(blocks, 0, target.segment(), JAVA_BYTE, offset, length / LENGTH * size);
        }
    }
}
