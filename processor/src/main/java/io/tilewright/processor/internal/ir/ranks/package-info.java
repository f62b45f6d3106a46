/** Operations that meet other ranks: collectives, reshards, streams, windows and signals. */
@NullMarked
package io.tilewright.processor.internal.ir.ranks;

import org.jspecify.annotations.NullMarked;
