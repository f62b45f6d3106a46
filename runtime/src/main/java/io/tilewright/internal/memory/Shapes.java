package io.tilewright.internal.memory;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Arithmetic on shapes. */
public final class Shapes {
    /** Small enough that no offset in bytes overflows. */
    private static final long MAX_ELEMENTS = Long.MAX_VALUE / 16;

    private Shapes() {}

    /** The number of elements; fails for a negative size or a product that overflows. */
    public static long count(int[] shape, @Nullable String at) {
        long product = 1;
        boolean empty = false;
        for (int size : shape) {
            if (size < 0) {
                throw bad(shape, "has a negative size", at);
            }
            // The strides of an empty tensor must not overflow either, so zeros are left out of the product.
            empty |= size == 0;
            long factor = Math.max(size, 1);
            long next = product * factor;
            if (Math.multiplyHigh(product, factor) != 0 || next < 0 || next > MAX_ELEMENTS) {
                throw bad(shape, "has too many elements: their count overflows", at);
            }
            product = next;
        }
        return empty ? 0 : product;
    }

    /** Writes the strides of a row-major layout without gaps. With blocks, even an empty one steps by whole blocks. */
    static void denseStrides(int[] sizes, int ndim, boolean blocks, long[] strides) {
        long stride = 1;
        for (int axis = ndim - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride *= sizes[axis] != 0 ? sizes[axis] : blocks ? BlockFormat.LENGTH : 1;
        }
    }

    /**
     * Writes the strides that give {@code shape} to the elements of {@code source}, which are as many and more than none.
     * Returns false if there are no such strides.
     */
    static boolean reshapedStrides(View source, int[] shape, long[] strides) {
        // From the innermost axis outwards, each new axis takes its share of a run of evenly spaced elements.
        int unused = source.ndim - 1;
        long runLength = 1;
        long step = 1;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            while (runLength % shape[axis] != 0) {
                int size = source.sizes[unused];
                long stride = source.strides[unused--];
                if (runLength == 1) {
                    step = stride;
                } else if (size != 1 && stride != runLength * step) {
                    return false;
                }
                runLength *= size;
            }
            strides[axis] = step;
            step *= shape[axis];
            runLength /= shape[axis];
        }
        return true;
    }

    private static KernelException bad(int[] shape, String problem, @Nullable String at) {
        return Fault.at(at, "the shape " + Arrays.toString(shape) + " " + problem);
    }
}
