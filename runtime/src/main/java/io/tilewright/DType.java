package io.tilewright;

/**
 * The type of a tensor's elements. {@link Tensor} says which tiles load from and store to each. A conversion rounds
 * to the nearest value, ties to even; to an integer type it also saturates and takes NaN as 0.
 * More types may be added.
 */
public enum DType {
    /** Java's {@code float}. */
    F32,
    /** IEEE 754 half precision, held in a {@code short}. */
    F16,
    /** The upper half of a {@code float} (bfloat16), held in a {@code short}. */
    BF16,
    /** Java's {@code byte}. */
    I8,
    /** Java's {@code int}. */
    I32,
    /** Java's {@code double}. */
    F64,
    /** Java's {@code long}. */
    I64,
    /** 0 to 255, held in a {@code byte}. */
    U8
}
