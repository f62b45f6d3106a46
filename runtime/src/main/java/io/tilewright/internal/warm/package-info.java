/** Keeps users' data out of vector code that the JIT compiler has not compiled, and gets that code compiled. */
@NullMarked
package io.tilewright.internal.warm;

import org.jspecify.annotations.NullMarked;
