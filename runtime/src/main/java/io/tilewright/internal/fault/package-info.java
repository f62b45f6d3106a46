/** Makes the public exceptions, and finds their places. Internal: it may change in any release. */
@NullMarked
package io.tilewright.internal.fault;

import org.jspecify.annotations.NullMarked;
