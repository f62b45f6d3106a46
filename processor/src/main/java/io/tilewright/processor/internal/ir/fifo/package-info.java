/** FIFOs, their ends, and the stages that use them. */
@NullMarked
package io.tilewright.processor.internal.ir.fifo;

import org.jspecify.annotations.NullMarked;
