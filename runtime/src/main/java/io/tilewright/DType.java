package io.tilewright;

/**
 * The type of a tensor's elements. {@link Tensor} says which tiles load from and store to each. A conversion rounds
 * to the nearest value, ties to even; to an integer type it also saturates and takes NaN as 0.
 * More types may be added.
 *
 * <p>The <i>block types</i>, {@link #Q8_0} and {@link #Q4_0}, hold weights. Whatever reads floats reads them, but only
 * {@link Tensor#to} and {@link Tensor#copyFrom} write them: those quantize as GGUF's own tools do, and refuse NaN,
 * infinities and values whose scale would overflow. A view of them must keep each block whole.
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
    U8,
    /**
     * GGUF's 8-bit blocks. Each holds 32 successive elements of the last axis in 34 bytes: a little-endian {@code F16}
     * scale, and then the signed byte that it multiplies for each element.
     */
    Q8_0,
    /**
     * GGUF's 4-bit blocks. Each holds 32 successive elements of the last axis in 18 bytes: a little-endian {@code F16}
     * scale, and then 16 bytes, of which byte j has element j in its low nibble and element j + 16 in its high one. An
     * element is the scale times its nibble less 8.
     */
    Q4_0
}
