/** What collectives need from a way of moving data between ranks. Internal: it may change in any release. */
@NullMarked
package io.tilewright.internal.ranks.transport;

import org.jspecify.annotations.NullMarked;
