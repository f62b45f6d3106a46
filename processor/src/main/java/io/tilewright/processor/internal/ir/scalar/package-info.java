/** Operations on scalars and ranges, and their evaluation at compile time. */
@NullMarked
package io.tilewright.processor.internal.ir.scalar;

import org.jspecify.annotations.NullMarked;
