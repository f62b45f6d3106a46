/** The typed loop IR. A procedure is written for one element at a time, and passes make its vector and scalar forms. */
@NullMarked
package io.tilewright.loops.ir;

import org.jspecify.annotations.NullMarked;
