package io.tilewright.internal.tile;

import org.jspecify.annotations.Nullable;

/** Throws what Java's division of ints would, since the loop that divides cannot. The sizes are those of its result. */
public final class Divisors {
    private Divisors() {}

    public static void check(int divisor, int rows, int cols, @Nullable String at) {
        if (divisor == 0 && rows > 0 && cols > 0) {
            throw new ArithmeticException("/ by zero at " + at);
        }
    }

    public static void check(TileBuffer divisors, int rows, int cols, @Nullable String at) {
        int[] values = (int[]) divisors.data;
        for (int i = 0; i < divisors.rows; i++) {
            for (int j = divisors.at(i), end = j + divisors.cols; j < end; j++) {
                check(values[j], rows, cols, at);
            }
        }
    }
}
