package io.tilewright.internal.tile;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import org.jspecify.annotations.Nullable;

/** The limit on the size of a tile that needs storage of its own, in generated code and in the plain run. */
public final class TileLimit {
    /** 512 MiB of floats. */
    public static final int MAX_ELEMENTS = 1 << 27;

    private TileLimit() {}

    /** The number of elements; fails past the limit. */
    public static int count(int rows, int cols, @Nullable String at) {
        if ((long) rows * cols > MAX_ELEMENTS) {
            throw tooLarge(rows, cols, "is past the limit of " + MAX_ELEMENTS + " elements", null, at);
        }
        return rows * cols;
    }

    public static KernelException outOfMemory(int rows, int cols, @Nullable Throwable cause, @Nullable String at) {
        return tooLarge(rows, cols, "does not fit in the heap", cause, at);
    }

    private static KernelException tooLarge(
            int rows, int cols, String problem, @Nullable Throwable cause, @Nullable String at) {
        String message = "a tile of " + rows + " x " + cols + " " + problem + "; split its ranges into smaller blocks";
        return Fault.at(at, message, cause);
    }
}
