/** The jcstress tests of the FIFO ring. */
@NullMarked
package io.tilewright.stress;

import org.jspecify.annotations.NullMarked;
