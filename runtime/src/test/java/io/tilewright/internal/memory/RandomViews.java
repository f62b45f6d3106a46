package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;

/** Seeded views of every layout, and their elements by the definition of strides. */
public final class RandomViews {
    private RandomViews() {}

    /** An array, unaligned native memory or a heap segment over another type, full of small whole numbers. */
    public static Storage storage(Random random, DType type, int count) {
        int bytes = count * DTypes.bytes(type);
        Storage memory = switch (random.nextInt(4)) {
            case 0 ->
                Storage.ofSegment(type, Arena.ofAuto().allocate(bytes + 1L).asSlice(1));
            case 1 -> Storage.ofSegment(type, MemorySegment.ofArray(new byte[bytes]));
            default -> Storage.allocate(type, count, null);
        };
        for (int i = 0; i < count; i++) {
            memory.setLong(i, random.nextInt(-30, 31));
        }
        return memory;
    }

    /** How many elements {@link #view} may need for a shape. */
    public static int room(int... shape) {
        return 2 * Arrays.stream(shape).map(size -> size + 2).reduce(1, (a, b) -> a * b) + 8;
    }

    /** A view of the shape that may be offset, padded, transposed and spread out. */
    public static View view(Random random, Storage memory, int... shape) {
        int ndim = shape.length;
        boolean transposed = ndim >= 2 && random.nextInt(3) == 0;
        int[] outer = new int[ndim + 1];
        for (int axis = 0; axis < ndim; axis++) {
            int original = transposed && axis >= ndim - 2 ? 2 * ndim - 3 - axis : axis;
            outer[axis] = shape[original] + random.nextInt(3);
        }
        outer[ndim] = random.nextInt(4) == 0 ? 2 : 1;
        View view = new View();
        view.wrap(memory, random.nextInt(8), outer, null);
        view.select(view, ndim, random.nextInt(outer[ndim]), null);
        if (transposed) {
            view.transpose(view, null);
        }
        for (int axis = 0; axis < ndim; axis++) {
            view.slice(view, axis, random.nextInt(view.extent(axis) - shape[axis] + 1), shape[axis], null);
        }
        return view;
    }

    /** Where the elements lie in the storage, in row-major order. */
    public static long[] positions(View view) {
        return LongStream.range(0, view.count())
                .map(flat -> {
                    long position = view.offset();
                    long rest = flat;
                    for (int axis = view.ndim(null) - 1; axis >= 0; axis--) {
                        position += rest % view.extent(axis) * view.stride(axis);
                        rest /= view.extent(axis);
                    }
                    return position;
                })
                .toArray();
    }

    public static double[] valuesOf(View view) {
        return Arrays.stream(positions(view))
                .mapToDouble(view.storage(null)::getDouble)
                .toArray();
    }

    /** What the view's whole storage must hold once the values have been written to the view. */
    public static double[] afterWriting(View view, double[] values) {
        double[] expected = contents(view.storage(null));
        long[] positions = positions(view);
        for (int i = 0; i < positions.length; i++) {
            expected[(int) positions[i]] = view.type(null) == DType.U8 ? Math.max(0, values[i]) : values[i];
        }
        return expected;
    }

    public static double[] contents(Storage memory) {
        return LongStream.range(0, memory.capacity())
                .mapToDouble(memory::getDouble)
                .toArray();
    }
}
