package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Format;

/** The types of a tensor's elements, named as in the runtime's {@code DType}, and how each lies in memory. */
enum Element {
    F32(Format.F32),
    F16(Format.I16),
    BF16(Format.I16),
    I8(Format.I8),
    U8(Format.I8),
    I32(Format.I32),
    F64(Format.F64),
    I64(Format.I64);

    final Format format;

    Element(Format format) {
        this.format = format;
    }
}
