package io.tilewright.internal.warm;

/** Small arrays of the calling thread, in which a loop keeps lanes where scalar code can reach them. */
@SuppressWarnings("MutablePublicArray") // Vectors load from arrays.
public final class Partials {
    /** Two accumulators of the widest vector. */
    private static final int LENGTH = 32;

    /** Lanes to read and discard. Never written. */
    public static final float[] UNUSED_FLOATS = new float[LENGTH];

    public static final double[] UNUSED_DOUBLES = new double[LENGTH];

    // They hold only arrays of primitives, so they pin no class loader.
    private static final ThreadLocal<float[][]> FLOATS = new ThreadLocal<>();
    private static final ThreadLocal<double[][]> DOUBLES = new ThreadLocal<>();

    private Partials() {}

    /** The array with this number, counting from 0. */
    public static float[] floats(int number) {
        float[][] arrays = FLOATS.get();
        if (arrays == null || arrays.length <= number) {
            arrays = new float[number + 1][LENGTH];
            FLOATS.set(arrays);
        }
        return arrays[number];
    }

    public static double[] doubles(int number) {
        double[][] arrays = DOUBLES.get();
        if (arrays == null || arrays.length <= number) {
            arrays = new double[number + 1][LENGTH];
            DOUBLES.set(arrays);
        }
        return arrays[number];
    }
}
