package io.tilewright.internal.plain;

import io.tilewright.internal.memory.Ranges;

/** The indices that one axis of a tile stands for: a range, or a single {@code int}, which makes a unit axis. */
public record Extent(int start, Axis axis) {
    public static Extent of(int start, int size) {
        return new Extent(start, Axis.ofSize(size));
    }

    public static Extent at(int index) {
        return new Extent(index, Axis.UNIT);
    }

    public int size() {
        return axis.size();
    }

    /** Part {@code i} of {@code n}, as {@code Range.part} cuts them. */
    Extent part(int i, int n) {
        return of(start + Ranges.partOffset(size(), i, n, null), Ranges.partSize(size(), i, n, null));
    }

    @Override
    public String toString() {
        return Ranges.describe(start, size());
    }
}
