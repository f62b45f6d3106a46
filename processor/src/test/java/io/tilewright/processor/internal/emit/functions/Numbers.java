package io.tilewright.processor.internal.emit.functions;

import io.tilewright.loops.ir.Lane;
import java.util.function.Supplier;
import org.apache.commons.numbers.core.DD;

/** Floats or doubles. The tests hold both kinds in doubles. */
enum Numbers {
    FLOATS(Lane.F32),
    DOUBLES(Lane.F64);

    /** A sweep takes every stride-th float, so 1 takes them all, and one double for every 64 of those. */
    private static final int STRIDE = Integer.getInteger("tilewright.sweep.stride", 8191);

    /** An array of this many inputs fills whole vectors. */
    static final int BATCH = 1024;

    final Lane lane;

    Numbers(Lane lane) {
        this.lane = lane;
    }

    long sweepLength() {
        return (1L << 32) / STRIDE / (this == FLOATS ? 1 : 64);
    }

    /** An input of the sweep. A quarter of the doubles are any bits, and the rest lie where the functions curve. */
    double swept(long index) {
        if (this == FLOATS) {
            return Float.intBitsToFloat((int) (index * STRIDE));
        }
        // Multiples of the golden ratio spread evenly, however many there are.
        long bits = index / 4 * 0x9e3779b97f4a7c15L;
        double fraction = (double) bits * 0x1p-63;
        return switch ((int) (index % 4)) {
            case 0 -> Double.longBitsToDouble(bits);
            case 1 -> fraction * 3;
            case 2 -> Math.scalb(fraction, (int) (index / 4 % 11));
            default -> Math.scalb(fraction, (int) (index / 4 % 101) - 55);
        };
    }

    double round(double value) {
        return this == FLOATS ? (float) value : value;
    }

    /** The number whose bits are so many more. */
    double neighbour(double value, int steps) {
        return this == FLOATS
                ? Float.intBitsToFloat(Float.floatToRawIntBits((float) value) + steps)
                : Double.longBitsToDouble(Double.doubleToRawLongBits(value) + steps);
    }

    /** {@code near} is the right result to a few ulps of a double. A wrong sign or infinity is infinitely far off. */
    double ulpsOff(double got, double near, Supplier<DD> exact) {
        double rounded = round(near);
        if (!Double.isFinite(rounded) || !Double.isFinite(got)) {
            return Double.compare(got, rounded) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        if (Math.copySign(1, got) != Math.copySign(1, rounded)) {
            return Double.POSITIVE_INFINITY;
        }
        if (this == FLOATS) {
            return Math.abs(got - near) / Math.ulp((float) near);
        }
        DD expected = exact.get();
        return Math.abs(got - expected.hi() - expected.lo()) / Math.ulp(expected.hi());
    }
}
