package io.tilewright.collective;

import static io.tilewright.Kernels.range;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.internal.memory.DTypes;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Copies tensors into memory of random kinds and strides. One thread uses it. */
final class Layouts implements AutoCloseable {
    /** Closing a shared arena is slow, and it differs from the others only in a large transfer. */
    private static final int LARGE_BYTES = 8192;

    private final SplittableRandom random;
    private final Arena confined = Arena.ofConfined();
    private Arena shared;

    Layouts(long seed) {
        random = new SplittableRandom(seed);
    }

    Tensor copyOf(Tensor values) {
        Tensor copy = like(values);
        copy.copyFrom(values);
        return copy;
    }

    /** Filled with sevens, so that an element that is never written shows. */
    Tensor like(Tensor model) {
        int[] shape = model.shape();
        int last = shape.length - 1;
        switch (random.nextInt(5)) {
            case 0 -> {
                int[] wider = Arrays.copyOf(shape, shape.length + 1);
                wider[shape.length] = 2;
                return allocate(model.dtype(), wider).select(shape.length, 1);
            }
            case 1 -> {
                shape[0] += 3;
                return allocate(model.dtype(), shape)
                        .slice(0, range(model.size(0)).shift(1));
            }
            case 2 -> {
                if (last > 0) {
                    shape[last] = model.size(last - 1);
                    shape[last - 1] = model.size(last);
                    return allocate(model.dtype(), shape).transpose();
                }
            }
            default -> {}
        }
        return allocate(model.dtype(), shape);
    }

    private Tensor allocate(DType type, int[] shape) {
        long bytes = Arrays.stream(shape).asLongStream().reduce(DTypes.bytes(type), (a, b) -> a * b);
        Tensor tensor = switch (random.nextInt(16)) {
            case 0, 1, 2 -> Tensor.wrap(Arena.ofAuto().allocate(bytes + 1).asSlice(1), type, shape);
            case 3, 4, 5, 6 -> Tensor.wrap(confined.allocate(bytes), type, shape);
            case 7, 8 -> Tensor.wrap((bytes > LARGE_BYTES ? shared() : confined).allocate(bytes), type, shape);
            default -> Tensor.zeros(type, shape);
        };
        tensor.fill(7);
        return tensor;
    }

    @SuppressWarnings("MustBeClosedChecker") // close() closes it.
    private Arena shared() {
        if (shared == null) {
            shared = Arena.ofShared();
        }
        return shared;
    }

    @Override
    public void close() {
        confined.close();
        if (shared != null) {
            shared.close();
        }
    }
}
