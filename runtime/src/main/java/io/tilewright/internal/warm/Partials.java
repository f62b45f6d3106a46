package io.tilewright.internal.warm;

/** Small arrays of the calling thread, in which a loop keeps lanes for scalar code or for its own next stage. */
@SuppressWarnings("MutablePublicArray") // Vectors load from arrays.
public final class Partials {
    /** Two accumulators of the widest vector. */
    private static final int LENGTH = 32;

    /** Six strips of 256 elements. */
    private static final int STRIPS_LENGTH = 6 * 256;

    /** Lanes to read and discard. Never written. */
    public static final float[] UNUSED_FLOATS = new float[LENGTH];

    public static final double[] UNUSED_DOUBLES = new double[LENGTH];

    // They hold only arrays of primitives, so they pin no class loader.
    private static final ThreadLocal<float[][]> FLOATS = new ThreadLocal<>();
    private static final ThreadLocal<double[][]> DOUBLES = new ThreadLocal<>();

    private static final ThreadLocal<float[]> FLOAT_STRIPS = new ThreadLocal<>();
    private static final ThreadLocal<double[]> DOUBLE_STRIPS = new ThreadLocal<>();

    private static final ThreadLocal<Boolean> GROWN = new ThreadLocal<>();

    private Partials() {}

    /** Whether this thread has allocated an array here since it last asked, which must not be taken for boxing. */
    static boolean haveGrown() {
        boolean grown = GROWN.get() != null;
        GROWN.remove();
        return grown;
    }

    /** Where one stage of a vector loop leaves its values to the next. */
    public static float[] floatStrips() {
        float[] strips = FLOAT_STRIPS.get();
        if (strips == null) {
            strips = new float[STRIPS_LENGTH];
            FLOAT_STRIPS.set(strips);
            GROWN.set(true);
        }
        return strips;
    }

    public static double[] doubleStrips() {
        double[] strips = DOUBLE_STRIPS.get();
        if (strips == null) {
            strips = new double[STRIPS_LENGTH];
            DOUBLE_STRIPS.set(strips);
            GROWN.set(true);
        }
        return strips;
    }

    /** The array with this number, counting from 0. */
    public static float[] floats(int number) {
        float[][] arrays = FLOATS.get();
        if (arrays == null || arrays.length <= number) {
            arrays = new float[number + 1][LENGTH];
            FLOATS.set(arrays);
            GROWN.set(true);
        }
        return arrays[number];
    }

    public static double[] doubles(int number) {
        double[][] arrays = DOUBLES.get();
        if (arrays == null || arrays.length <= number) {
            arrays = new double[number + 1][LENGTH];
            DOUBLES.set(arrays);
            GROWN.set(true);
        }
        return arrays[number];
    }
}
