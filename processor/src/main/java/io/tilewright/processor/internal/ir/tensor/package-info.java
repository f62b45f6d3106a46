/** Operations on whole tensors and on single elements. */
@NullMarked
package io.tilewright.processor.internal.ir.tensor;

import org.jspecify.annotations.NullMarked;
