package io.tilewright.library;

import io.tilewright.Tile;
import io.tilewright.annotations.KernelLibrary;

/** Helpers for kernels of your own, which fuse with the operations around them. Outside a kernel they are slow. */
@KernelLibrary
public final class TileFunctions {
    private static final double SQRT_HALF = 0.7071067811865476;

    private TileFunctions() {}

    /** Returns x times the standard normal distribution function of x. This is the exact form, not that with tanh. */
    public static Tile gelu(Tile x) {
        return x.mul(0.5).mul(x.mul(SQRT_HALF).erf().add(1));
    }

    /** Returns x times its sigmoid. */
    public static Tile silu(Tile x) {
        return x.mul(x.sigmoid());
    }

    /** Returns the exponentials of each row, scaled to a sum of 1. */
    public static Tile softmax(Tile x) {
        Tile weights = x.sub(x.rowMax()).exp();
        return weights.mul(weights.rowSum().reciprocal());
    }

    /** Returns each row less its mean, over the root of its variance plus {@code eps}. */
    public static Tile layerNorm(Tile x, double eps) {
        Tile mean = x.rowSum().div(x.cols().size());
        // The deviations are computed twice, which costs less than to keep them.
        Tile scale = inverseRms(mean.sub(x), eps);
        return x.sub(mean).mul(scale);
    }

    /** Returns each row over the root of its mean square plus {@code eps}. */
    public static Tile rmsNorm(Tile x, double eps) {
        Tile scale = inverseRms(x, eps);
        return x.mul(scale);
    }

    private static Tile inverseRms(Tile x, double eps) {
        return x.mul(x).rowSum().div(x.cols().size()).add(eps).rsqrt();
    }
}
