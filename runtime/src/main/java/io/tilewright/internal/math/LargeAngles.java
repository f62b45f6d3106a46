package io.tilewright.internal.math;

/** The slow path of sin and cos, for one angle and for the lanes of a vector. */
public final class LargeAngles {
    private LargeAngles() {}

    public static double sin(double x) {
        double ofMagnitude = Angles.sine(Math.abs(x), 0);
        return Double.doubleToRawLongBits(x) < 0 ? -ofMagnitude : ofMagnitude;
    }

    public static double cos(double x) {
        return Angles.sine(Math.abs(x), 1);
    }

    public static float sin(float x) {
        return (float) sin((double) x);
    }

    public static float cos(float x) {
        return (float) cos((double) x);
    }

    public static void sin(float[] lanes, int count) {
        for (int i = 0; i < count; i++) {
            lanes[i] = sin(lanes[i]);
        }
    }

    public static void cos(float[] lanes, int count) {
        for (int i = 0; i < count; i++) {
            lanes[i] = cos(lanes[i]);
        }
    }

    public static void sin(double[] lanes, int count) {
        for (int i = 0; i < count; i++) {
            lanes[i] = sin(lanes[i]);
        }
    }

    public static void cos(double[] lanes, int count) {
        for (int i = 0; i < count; i++) {
            lanes[i] = cos(lanes[i]);
        }
    }
}
