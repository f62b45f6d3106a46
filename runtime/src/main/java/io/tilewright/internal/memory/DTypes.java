package io.tilewright.internal.memory;

import io.tilewright.DType;

/** What the runtime knows of each {@link DType}, and the API does not show. */
public final class DTypes {
    private DTypes() {}

    /** The size of one element, which a block type does not have. */
    public static int bytes(DType type) {
        return switch (type) {
            case I8, U8 -> 1;
            case F16, BF16 -> 2;
            case F32, I32 -> 4;
            case F64, I64 -> 8;
            case Q8_0, Q4_0 -> throw new IllegalArgumentException("an element of " + type + " has no bytes of its own");
        };
    }

    /** The bytes that hold so many elements, in whole blocks if the type has them. */
    public static long bytes(DType type, long count) {
        return hasBlocks(type)
                ? Math.ceilDiv(count, BlockFormat.LENGTH) * BlockFormat.bytes(type)
                : count * bytes(type);
    }

    /** The elements that fit in so many bytes, in whole blocks if the type has them. */
    public static long count(DType type, long bytes) {
        return hasBlocks(type) ? bytes / BlockFormat.bytes(type) * BlockFormat.LENGTH : bytes / bytes(type);
    }

    /** Whether the elements lie in a {@link BlockFormat}. */
    public static boolean hasBlocks(DType type) {
        return type == DType.Q8_0 || type == DType.Q4_0;
    }

    public static boolean isInteger(DType type) {
        return fitsInt(type) || type == DType.I64;
    }

    /** Whether a float holds every value exactly, which is what lets tiles load from this type. */
    public static boolean fitsFloat(DType type) {
        return type == DType.F32 || type == DType.F16 || type == DType.BF16 || isByte(type) || hasBlocks(type);
    }

    public static boolean fitsInt(DType type) {
        return isByte(type) || type == DType.I32;
    }

    public static boolean fitsDouble(DType type) {
        return type != DType.I64;
    }

    private static boolean isByte(DType type) {
        return type == DType.I8 || type == DType.U8;
    }
}
