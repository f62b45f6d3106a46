package io.tilewright.processor.internal.ir;

/** The type of an IR value. */
public sealed interface Type permits Scalar, Handle, EnumType, TileType, BufferType, ArrayType {}
