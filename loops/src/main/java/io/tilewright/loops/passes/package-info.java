/** The passes that turn a procedure into its vector form and its scalar form. */
@NullMarked
package io.tilewright.loops.passes;

import org.jspecify.annotations.NullMarked;
