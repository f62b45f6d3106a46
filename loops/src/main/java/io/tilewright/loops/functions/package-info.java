/** Functions and folds, as builders of the loop IR. */
@NullMarked
package io.tilewright.loops.functions;

import org.jspecify.annotations.NullMarked;
