package io.tilewright.internal.memory;

import io.tilewright.DType;

/** What the runtime knows of each {@link DType}, and the API does not show. */
public final class DTypes {
    private DTypes() {}

    public static int bytes(DType type) {
        return switch (type) {
            case I8, U8 -> 1;
            case F16, BF16 -> 2;
            case F32, I32 -> 4;
            case F64, I64 -> 8;
        };
    }

    public static boolean isInteger(DType type) {
        return fitsInt(type) || type == DType.I64;
    }

    /** Whether a float holds every value exactly, which is what lets tiles load from this type. */
    public static boolean fitsFloat(DType type) {
        return type == DType.F32 || type == DType.F16 || type == DType.BF16 || isByte(type);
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
