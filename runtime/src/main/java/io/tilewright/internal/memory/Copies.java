package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies and fills whole views. Callers have checked shapes and access. */
final class Copies {
    /** A longer conversion is made of several calls, so that it can take up vector code as soon as that is ready. */
    private static final int LONGEST_RUN = 1 << 20;

    private static final long MAX_SPARE_BYTES = 1 << 20;
    /** Staging memory for overlapping copies, kept so that a loop of them makes no garbage. */
    private static final Spares<Staging> SPARES = new Spares<>();

    private Copies() {}

    static void copy(View from, View to, @Nullable String at) {
        long count = to.count();
        if (count == 0) {
            return;
        }
        if (from.type(at) == to.type(at)
                && from.isContiguous()
                && to.isContiguous()
                && !to.storage(at).hasBlocks()) {
            Runs.move(from.storage(at), from.offset, to.storage(at), to.offset, count);
        } else if (!Overlap.mayOverlap(from, to)) {
            copyApart(from, to, at);
        } else if (!Overlap.sameElements(from, to)) {
            copyThroughStaging(from, to, at);
        }
    }

    /** Gives every element the same bit pattern. */
    static void fill(View to, long bits) {
        long count = to.count();
        if (count == 0) {
            return;
        }
        if (to.isContiguous()) {
            Runs.fill(to.storage(null), to.offset, 1, count, bits);
        } else {
            fillAxes(to, 0, to.offset, bits);
        }
    }

    private static void copyThroughStaging(View from, View to, @Nullable String at) {
        Staging spare = SPARES.take();
        Staging staging = spare == null ? new Staging() : spare;
        BlockViews.wrapLike(staging.view, staging.memoryFor(from.type(at), from.count(), at), from, at);
        copyApart(from, staging.view, at);
        copyApart(staging.view, to, at);
        staging.view.clear();
        SPARES.giveBack(staging);
    }

    private static void copyApart(View from, View to, @Nullable String place) {
        Storage source = from.storage(null);
        Storage target = to.storage(null);
        if (from.packed && Packing.unpacks(from, to)) {
            Packing.unpack(from, to);
        } else if (from.packed) {
            View floats = View.zeros(DType.F32, from.shape(place), place);
            Packing.unpack(from, floats);
            BlockCopies.copy(floats, to, place);
        } else if (target.hasBlocks()) {
            BlockCopies.copy(from, to, place);
        } else if (from.isContiguous() && to.isContiguous()) {
            for (long done = 0, part; done < to.count(); done += part) {
                part = Math.min(to.count() - done, LONGEST_RUN);
                Planes.copy(source, from.offset + done, 0, 1, target, to.offset + done, 0, 1, 1, (int) part);
            }
        } else if (to.ndim == 1) {
            Planes.copy(source, from.offset, 0, from.strides[0], target, to.offset, 0, to.strides[0], 1, to.sizes[0]);
        } else {
            copyAxes(from, from.offset, to, to.offset, 0);
        }
    }

    private static void copyAxes(View from, long at, View to, long toAt, int first) {
        int axis = skipSingles(to, first, to.ndim - 2);
        if (axis == to.ndim - 2) {
            Planes.copy(
                    from.storage(null),
                    at,
                    from.strides[axis],
                    from.strides[axis + 1],
                    to.storage(null),
                    toAt,
                    to.strides[axis],
                    to.strides[axis + 1],
                    to.sizes[axis],
                    to.sizes[axis + 1]);
            return;
        }
        for (int i = 0; i < to.sizes[axis]; i++) {
            copyAxes(from, at + i * from.strides[axis], to, toAt + i * to.strides[axis], axis + 1);
        }
    }

    private static void fillAxes(View to, int first, long at, long bits) {
        int last = to.ndim - 1;
        int axis = skipSingles(to, first, last);
        if (axis == last) {
            Runs.fill(to.storage(null), at, to.strides[last], to.sizes[last], bits);
        } else if (axis == last - 1 && to.strides[axis] < to.strides[last]) {
            for (int i = 0; i < to.sizes[last]; i++) {
                Runs.fill(to.storage(null), at + i * to.strides[last], to.strides[axis], to.sizes[axis], bits);
            }
        } else {
            for (int i = 0; i < to.sizes[axis]; i++) {
                fillAxes(to, axis + 1, at + i * to.strides[axis], bits);
            }
        }
    }

    /** Passes over axes of size 1, which keeps the recursion shallow however many axes there are. */
    static int skipSingles(View view, int first, int limit) {
        int axis = first;
        while (axis < limit && view.sizes[axis] == 1) {
            axis++;
        }
        return axis;
    }

    private static final class Staging {
        final View view = new View();
        private final Map<DType, Storage> kept = new EnumMap<>(DType.class);

        Storage memoryFor(DType type, long count, @Nullable String at) {
            Storage memory = kept.get(type);
            if (memory == null || memory.capacity() < count) {
                memory = Storage.allocate(type, count, at);
                if (memory.segment().byteSize() <= MAX_SPARE_BYTES) {
                    kept.put(type, memory);
                }
            }
            return memory;
        }
    }
}
