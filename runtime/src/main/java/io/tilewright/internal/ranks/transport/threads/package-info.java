/** Ranks as threads that read each other's memory. Internal: it may change in any release. */
@NullMarked
package io.tilewright.internal.ranks.transport.threads;

import org.jspecify.annotations.NullMarked;
