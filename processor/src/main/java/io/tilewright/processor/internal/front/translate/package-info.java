/** Turns typed bodies into IR: inlines calls, flattens ranges and records, and makes jumps flags. Internal. */
@NullMarked
package io.tilewright.processor.internal.front.translate;

import org.jspecify.annotations.NullMarked;
