/** Takes fused loops from the tile IR into the loop IR, and writes the files that hold them. */
@NullMarked
package io.tilewright.processor.internal.emit.loops;

import org.jspecify.annotations.NullMarked;
