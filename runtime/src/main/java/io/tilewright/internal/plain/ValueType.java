package io.tilewright.internal.plain;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;

/** What a tile holds. A double holds a value of any of them exactly; a mask's are 0 and 1. */
public enum ValueType {
    FLOAT("Tile"),
    DOUBLE("DoubleTile"),
    INT("IntTile"),
    MASK("Mask");

    private final String className;

    ValueType(String className) {
        this.className = className;
    }

    String className() {
        return className;
    }

    /** The bits of {@code value} after Java's cast to this type. */
    long encode(double value) {
        return switch (this) {
            case FLOAT -> Float.floatToRawIntBits((float) value);
            case DOUBLE -> Double.doubleToRawLongBits(value);
            case INT, MASK -> (int) value;
        };
    }

    double decode(long bits) {
        return switch (this) {
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case INT, MASK -> (int) bits;
        };
    }

    Object box(long bits) {
        return switch (this) {
            case FLOAT -> Float.valueOf((float) decode(bits));
            case DOUBLE -> Double.valueOf(decode(bits));
            case INT -> Integer.valueOf((int) bits);
            case MASK -> Boolean.valueOf(bits != 0);
        };
    }

    /** The bits of an element, unchanged where it has this type already: a conversion may change a NaN's. */
    long read(Storage memory, long index) {
        return memory.type() == stored() ? memory.getBits(index) : encode(memory.getDouble(index));
    }

    void write(Storage memory, long index, long bits) {
        if (memory.type() == stored()) {
            memory.setBits(index, bits);
        } else {
            memory.setDouble(index, decode(bits));
        }
    }

    void add(Storage memory, long index, long bits) {
        double sum = memory.getDouble(index) + decode(bits);
        if (this == INT) {
            // Bytes saturate, and ints wrap.
            memory.setLong(index, memory.type() == DType.I32 ? (int) (long) sum : (long) sum);
        } else {
            write(memory, index, encode(sum));
        }
    }

    void requireLoadable(View tensor) {
        tensor.requireLoadsAs(tileType(), null);
    }

    void requireStorable(View tensor) {
        tensor.requireStores(tileType(), null);
    }

    private DType tileType() {
        return switch (this) {
            case FLOAT -> DType.F32;
            case DOUBLE -> DType.F64;
            case INT, MASK -> DType.I32;
        };
    }

    static void require(boolean fits, View tensor, String need) {
        if (!fits) {
            throw Fault.at(null, tensor.describe() + " holds " + tensor.type(null) + ", but " + need);
        }
    }

    private DType stored() {
        return switch (this) {
            case FLOAT -> DType.F32;
            case DOUBLE -> DType.F64;
            case INT, MASK -> DType.I32;
        };
    }
}
