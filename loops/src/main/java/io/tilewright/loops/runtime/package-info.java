/** The runtime's own loops, which its build generates. */
@NullMarked
package io.tilewright.loops.runtime;

import org.jspecify.annotations.NullMarked;
