package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Value;

/** Successive indices along one axis. An int index is a span of size 1. */
public record Span(Value start, Value size) {}
