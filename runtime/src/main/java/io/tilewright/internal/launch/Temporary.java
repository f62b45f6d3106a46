package io.tilewright.internal.launch;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.Packing;
import io.tilewright.internal.memory.Shapes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The memory of one expression that makes a tensor. Each evaluation may take the memory of an earlier one. */
public final class Temporary {
    private static final View[] NO_VIEWS = {};

    /** Never reuses memory: for a tensor that the kernel returns. Any thread. */
    public static final Temporary FRESH = new Temporary(null);

    private final @Nullable TemporaryMemory memory;
    private View[] kept = NO_VIEWS;

    Temporary(@Nullable TemporaryMemory memory) {
        this.memory = memory;
    }

    /** From now on, leaves alone whatever memory {@code view} refers to at the time. For when the frame is built. */
    public Temporary keep(View view) {
        if (memory != null) {
            kept = Arrays.copyOf(kept, kept.length + 1);
            kept[kept.length - 1] = view;
        }
        return this;
    }

    public void zeros(View into, DType dtype, int[] shape, @Nullable String at) {
        into.wrap(obtain(dtype, Shapes.count(shape, at), null, at), 0, shape, at);
        into.zero(memory == null);
    }

    public void convert(View into, View source, DType dtype, @Nullable String at) {
        source.readable(at);
        View result = staging();
        result.wrapLike(obtain(dtype, source.count(), source, at), source, at);
        result.copyFrom(source, at);
        into.set(result);
    }

    public void pack(View into, View source, @Nullable String at) {
        source.requireLoadsAs(DType.F32, at);
        packAs(into, source, DType.F32, at);
    }

    public void packAs(View into, View source, DType dtype, @Nullable String at) {
        source.readable(at);
        View result = staging();
        if (DTypes.hasBlocks(dtype)) {
            // Memory that holds panels of blocks can hold nothing else.
            Packing.pack(result, source, dtype, at);
        } else {
            Packing.pack(result, source, obtain(dtype, Packing.count(source, dtype, at), source, at), at);
        }
        into.set(result);
    }

    private View staging() {
        return memory == null ? new View() : memory.staging;
    }

    private Storage obtain(DType type, long count, @Nullable View source, @Nullable String at) {
        return memory == null ? Storage.allocate(type, count, at) : memory.obtain(type, count, source, kept, at);
    }
}
