/**
 * Matrix products of tiles, on one thread. Internal: it may change in any release. The classes here choose and cut; the
 * module {@code loops} generates every loop over elements.
 */
@NullMarked
package io.tilewright.internal.matmul;

import org.jspecify.annotations.NullMarked;
