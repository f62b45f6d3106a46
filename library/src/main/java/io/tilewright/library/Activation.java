package io.tilewright.library;

/** What a linear layer applies to each of its results. */
public enum Activation {
    /** Leaves x as it is. */
    NONE,
    /** Gives {@code max(x, 0)}. */
    RELU,
    /** Gives {@link TileFunctions#gelu}. */
    GELU,
    /** Gives {@link TileFunctions#silu}. */
    SILU
}
