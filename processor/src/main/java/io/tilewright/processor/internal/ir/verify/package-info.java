/** The rules that hold after every pass. */
@NullMarked
package io.tilewright.processor.internal.ir.verify;

import org.jspecify.annotations.NullMarked;
