package io.tilewright.internal.math;

/** The slow path of sin and cos, for one angle and for the lanes of a vector. */
public final class LargeAngles {
    private LargeAngles() {}

    public static float sin(float x) {
        float ofMagnitude = Angles.sine(Math.abs(x), 0);
        return Float.floatToRawIntBits(x) < 0 ? -ofMagnitude : ofMagnitude;
    }

    public static float cos(float x) {
        return Angles.sine(Math.abs(x), 1);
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
}
