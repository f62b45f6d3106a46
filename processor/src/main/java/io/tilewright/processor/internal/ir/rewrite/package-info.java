/** What passes build and copy regions with. */
@NullMarked
package io.tilewright.processor.internal.ir.rewrite;

import org.jspecify.annotations.NullMarked;
