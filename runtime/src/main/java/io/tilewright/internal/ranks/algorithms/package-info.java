/** Each collective, written once over views and a transport. Internal: it may change in any release. */
@NullMarked
package io.tilewright.internal.ranks.algorithms;

import org.jspecify.annotations.NullMarked;
