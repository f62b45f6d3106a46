/** Operations on tiles, and on the buffers that lowering gives them. */
@NullMarked
package io.tilewright.processor.internal.ir.tile;

import org.jspecify.annotations.NullMarked;
