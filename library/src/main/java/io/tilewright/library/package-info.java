/** Ready-made kernels in {@link Functional}, and functions for kernels of your own in {@link TileFunctions}. */
@NullMarked
package io.tilewright.library;

import org.jspecify.annotations.NullMarked;
