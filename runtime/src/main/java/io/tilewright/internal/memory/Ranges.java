package io.tilewright.internal.memory;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import org.jspecify.annotations.Nullable;

/** Checked arithmetic on runs of indices, each given by its start and size. */
public final class Ranges {
    private Ranges() {}

    public static int size(int start, int end, @Nullable String at) {
        int size = end - start;
        if (end < start || size < 0) {
            throw badBounds(start, end, at);
        }
        return size;
    }

    /** The start of the run once it has moved by {@code by}. */
    public static int shift(int start, int size, int by, @Nullable String at) {
        long moved = (long) start + by;
        if (moved < Integer.MIN_VALUE || moved + size > Integer.MAX_VALUE) {
            throw badShift(start, size, by, at);
        }
        return (int) moved;
    }

    /** How far into a run part {@code i} of {@code n} starts. The first parts take the remainder. */
    public static int partOffset(int size, int i, int n, @Nullable String at) {
        checkPart(i, n, at);
        return i * (size / n) + Math.min(i, size % n);
    }

    public static int partSize(int size, int i, int n, @Nullable String at) {
        checkPart(i, n, at);
        return size / n + (i < size % n ? 1 : 0);
    }

    /** How many blocks a run splits into. */
    public static int count(int size, int blockSize, @Nullable String at) {
        if (blockSize <= 0) {
            throw badBlockSize(blockSize, at);
        }
        return Math.ceilDiv(size, blockSize);
    }

    /** The position of a block among those that the run splits into; it must be exactly one of them. */
    public static int indexOf(
            int start, int size, int blockSize, int blockStart, int blockLength, @Nullable String at) {
        if (blockSize <= 0) {
            throw badBlockSize(blockSize, at);
        }
        long distance = (long) blockStart - start;
        if (distance < 0
                || distance >= size
                || distance % blockSize != 0
                || blockLength != Math.min(blockSize, size - distance)) {
            throw notABlock(start, size, blockSize, blockStart, blockLength, at);
        }
        return (int) distance / blockSize;
    }

    /** {@code what} is like "the column counts of add". */
    public static void same(int a, int b, String what, @Nullable String at) {
        if (a != b) {
            throw differ(a, b, what, at);
        }
    }

    public static void require(boolean holds, String message, @Nullable String at) {
        if (!holds) {
            throw Fault.at(at, message);
        }
    }

    /** Whether a run lies within {@code [0, limit]}; an empty run may lie at either end. */
    public static boolean isInside(int start, int size, int limit) {
        return (start | size) >= 0 && size <= limit - start;
    }

    /** A run as messages show it: {@code [3, 7)}. */
    public static String describe(int start, int size) {
        return "[" + start + ", " + ((long) start + size) + ")";
    }

    private static void checkPart(int i, int n, @Nullable String at) {
        if (i < 0 || i >= n) {
            throw badPart(i, n, at);
        }
    }

    private static KernelException badBounds(int start, int end, @Nullable String at) {
        String problem = end < start ? "ends before it starts" : "has more indices than an int can count";
        return Fault.at(at, "the range [" + start + ", " + end + ") " + problem);
    }

    private static KernelException badShift(int start, int size, int by, @Nullable String at) {
        return Fault.at(at, "shifting " + describe(start, size) + " by " + by + " overflows an int");
    }

    private static KernelException badPart(int i, int n, @Nullable String at) {
        return Fault.at(
                at,
                n <= 0
                        ? "the number of parts must be positive, but is " + n
                        : "there is no part " + i + " of " + n + ": parts count from 0");
    }

    private static KernelException badBlockSize(int blockSize, @Nullable String at) {
        return Fault.at(at, "the block size must be positive, but is " + blockSize);
    }

    private static KernelException notABlock(
            int start, int size, int blockSize, int blockStart, int blockLength, @Nullable String at) {
        return Fault.at(
                at,
                describe(blockStart, blockLength) + " is not a block of " + describe(start, size) + " split by "
                        + blockSize);
    }

    private static KernelException differ(int a, int b, String what, @Nullable String at) {
        return Fault.at(
                at, what + " differ: " + a + " and " + b + (what.contains(" counts ") ? broadcastAdvice(a, b) : ""));
    }

    /** What to add to a message about two sizes of tiles, since a size of 1 was likely meant to broadcast. */
    public static String broadcastAdvice(int a, int b) {
        return a == 1 || b == 1
                ? "; only a unit axis broadcasts, and only in arithmetic: load an [n, 1] matrix with load(rows, 0),"
                        + " and a [1, n] one with load(0, cols)"
                : "";
    }
}
