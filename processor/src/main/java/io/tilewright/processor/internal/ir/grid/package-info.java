/** The operations around a grid: its automatic block sizes, and its results. */
@NullMarked
package io.tilewright.processor.internal.ir.grid;

import org.jspecify.annotations.NullMarked;
