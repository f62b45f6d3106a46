package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Encodings;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Place;

/** The types of a matrix that thin products convert in registers, named as in the runtime's {@code DType}. */
enum Weight {
    F32(Format.F32),
    F64(Format.F64),
    F16(Format.I16),
    BF16(Format.I16),
    I8(Format.I8),
    U8(Format.I8);

    final Format format;

    Weight(Format format) {
        this.format = format;
    }

    /** The lane of the product. */
    Lane lane() {
        return this == F64 ? Lane.F64 : Lane.F32;
    }

    Expr read(Place place, Body body) {
        Expr stored = place.load();
        return switch (this) {
            case F32, F64 -> stored;
            case F16 -> Encodings.fromHalf(body, body.let("half", stored));
            case BF16 -> Encodings.fromBfloat(stored);
            case I8 -> stored.to(Lane.F32);
            case U8 -> stored.and(0xff).to(Lane.F32);
        };
    }
}
