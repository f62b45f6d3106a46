/** The printers, which write both forms as Java. */
@NullMarked
package io.tilewright.loops.print;

import org.jspecify.annotations.NullMarked;
