package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.plain.Extent;
import org.jspecify.annotations.Nullable;

/**
 * A half-open run of indices, possibly empty, never reversed. It may be negative or reach outside any tensor. Ranges
 * are immutable, and equal when their starts and ends are. {@link Kernels#range(int, int)} makes one.
 */
public final class Range implements GridAxis {
    private final int start;
    private final int size;

    Range(int start, int size) {
        this.start = start;
        this.size = size;
    }

    static Range of(Extent extent) {
        return new Range(extent.start(), extent.size());
    }

    static Extent extent(Range argument, String name) {
        return Extent.of(required(argument, name).start, argument.size);
    }

    /** Returns the first index. */
    public int start() {
        return start;
    }

    /** Returns the index after the last. */
    public int end() {
        return start + size;
    }

    /** Returns the number of indices. */
    public int size() {
        return size;
    }

    /** Returns this range moved by {@code by}, which may be negative. Fails if a bound would overflow. */
    public Range shift(int by) {
        return new Range(Ranges.shift(start, size, by, null), size);
    }

    /**
     * Returns the {@code i}-th, from 0, of {@code n} consecutive parts whose sizes differ by at most one. The first parts
     * take the remainder, and the last may be empty.
     */
    public Range part(int i, int n) {
        return new Range(start + Ranges.partOffset(size, i, n, null), Ranges.partSize(size, i, n, null));
    }

    /** Returns this range cut into blocks of a positive size. The last may be shorter; an empty range has none. */
    public Blocks split(int blockSize) {
        return new Blocks(this, blockSize, Ranges.count(size, blockSize, null));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Range range && start == range.start && size == range.size;
    }

    @Override
    public int hashCode() {
        return 31 * start + size;
    }

    /** Returns text like {@code [3, 7)}. */
    @Override
    public String toString() {
        return Ranges.describe(start, size);
    }
}
