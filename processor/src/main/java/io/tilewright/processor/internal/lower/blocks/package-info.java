/** Chooses how the automatic axes of grids are cut. */
@NullMarked
package io.tilewright.processor.internal.lower.blocks;

import org.jspecify.annotations.NullMarked;
