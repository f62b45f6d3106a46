package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.internal.platform.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Copies and converts rectangles that do not overlap. A rectangle is its first element and the distances between its
 * rows ("down") and columns ("across"). Callers have checked bounds and access. Only the source may have blocks.
 */
public final class Planes {
    private static final int LANES = Platform.lanes();

    /** Scalar loops this short cost more to start than to run, so they run the other way. */
    private static final int SHORT_ROW = 16;

    /** How much is taken at once along an axis that runs against the grain of memory, so that cache lines are used up. */
    private static final int STRIP = 128;

    /** From here on the JDK's own copy is as fast as a generated loop, and needs no compiling. */
    private static final int LONG_MOVE = 128;

    /** From here on, the processor's own conversion of F16 repays a copy. */
    private static final int LONG_CONVERSION = 512;

    private static final int TYPES = DType.values().length;

    /** By the two types' ordinals, once they have been used. Threads that race store the same object. */
    private static final @Nullable Converter[] CONVERTERS = new Converter[TYPES * TYPES];

    private Planes() {}

    public static void copy(
            Storage from,
            long at,
            long down,
            long across,
            Storage to,
            long toAt,
            long toDown,
            long toAcross,
            int rows,
            int cols) {
        if (from.hasBlocks()) {
            Dequantizer.copy(from, at, down, across, to, toAt, toDown, toAcross, rows, cols);
        } else if (rows > 1 && (cols == 1 || toDown < toAcross)) {
            alongRows(from, at, across, down, to, toAt, toAcross, toDown, cols, rows);
        } else {
            alongRows(from, at, down, across, to, toAt, toDown, toAcross, rows, cols);
        }
    }

    private static void alongRows(
            Storage from,
            long at,
            long down,
            long across,
            Storage to,
            long toAt,
            long toDown,
            long toAcross,
            int rows,
            int cols) {
        if (rows == 0 || cols == 0) {
            return;
        }
        boolean joins = down == cols * across
                && toDown == cols * toAcross
                && (long) rows * cols <= Storage.MAX_ARRAY_LENGTH / 2;
        int height = joins ? 1 : rows;
        int width = joins ? rows * cols : cols;
        boolean adjacent = across == 1 && toAcross == 1;
        if (adjacent && from.type() == to.type() && (height == 1 || width >= LONG_MOVE)) {
            for (int i = 0; i < height; i++) {
                Runs.move(from, at + i * down, to, toAt + i * toDown, width);
            }
            return;
        }
        Converter converter = converter(from.type(), to.type());
        if (converter == null) {
            for (int i = 0; i < height; i++) {
                withoutConverter(from, at + i * down, across, to, toAt + i * toDown, toAcross, width);
            }
        } else if (adjacent && width >= LONG_CONVERSION && convertsNativeHalves(from, to)) {
            for (int i = 0; i < height; i++) {
                through(DType.F16, from, at + i * down, 1, to, toAt + i * toDown, 1, width);
            }
        } else if (adjacent && width >= LANES && width > 1) {
            converter.rows(from, at, down, to, toAt, toDown, height, width);
        } else if (height == 1) {
            converter.strided(from, at, 0, across, to, toAt, 0, toAcross, 1, width);
        } else {
            inStrips(converter, from, at, down, across, to, toAt, toDown, toAcross, height, width);
        }
    }

    private static void inStrips(
            Converter converter,
            Storage from,
            long at,
            long down,
            long across,
            Storage to,
            long toAt,
            long toDown,
            long toAcross,
            int rows,
            int cols) {
        boolean squares = down == 1
                && toAcross == 1
                && Math.min(rows, cols) >= Math.max(LANES, 2)
                && from.array() != null
                && to.array() != null;
        if (!squares && cols < SHORT_ROW && rows > cols) {
            for (int row = 0, height; row < rows; row += height) {
                height = Math.min(STRIP, rows - row);
                converter.strided(
                        from, at + row * down, across, down, to, toAt + row * toDown, toAcross, toDown, cols, height);
            }
            return;
        }
        for (int col = 0, width; col < cols; col += width) {
            // The last strip takes the rest, so that none is narrower than a vector.
            width = down < across && cols - col >= 2 * STRIP ? STRIP : cols - col;
            if (squares) {
                converter.transpose(from, at + col * across, across, to, toAt + col, toDown, rows, width);
            } else {
                converter.strided(
                        from,
                        at + col * across,
                        down,
                        across,
                        to,
                        toAt + col * toAcross,
                        toDown,
                        toAcross,
                        rows,
                        width);
            }
        }
    }

    /** C2 uses the processor's conversion only between arrays. */
    private static boolean convertsNativeHalves(Storage from, Storage to) {
        return (from.type() == DType.F16 && from.array() == null && to.floats() != null)
                || (to.type() == DType.F16 && to.array() == null && from.floats() != null);
    }

    private static void through(
            DType type, Storage from, long at, long step, Storage to, long toAt, long toStep, int count) {
        Storage detour = Detours.take(type);
        for (int done = 0, part; done < count; done += part) {
            part = Math.min(Detours.LENGTH, count - done);
            alongRows(from, at + done * step, 0, step, detour, 0, 0, 1, 1, part);
            alongRows(detour, 0, 0, 1, to, toAt + done * toStep, 0, toStep, 1, part);
        }
        Detours.giveBack(detour);
    }

    private static void withoutConverter(
            Storage from, long at, long step, Storage to, long toAt, long toStep, int count) {
        DType third = Detours.between(from.type(), to.type());
        if (count < SHORT_ROW || third == null) {
            for (long i = 0; i < count; i++) {
                to.setBits(
                        toAt + i * toStep,
                        Conversions.convertBits(from.type(), from.getBits(at + i * step), to.type()));
            }
            return;
        }
        through(third, from, at, step, to, toAt, toStep, count);
    }

    @SuppressWarnings("EnumOrdinal") // The slot of each pair.
    private static @Nullable Converter converter(DType from, DType to) {
        int slot = from.ordinal() * TYPES + to.ordinal();
        Converter known = CONVERTERS[slot];
        if (known == null) {
            known = Converters.between(from, to);
            CONVERTERS[slot] = known;
        }
        return known;
    }
}
