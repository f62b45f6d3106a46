/**
 * The plain Java run, which defines what generated code must compute and so shares no arithmetic with it. Internal: it
 * may change in any release.
 */
@NullMarked
package io.tilewright.internal.plain;

import org.jspecify.annotations.NullMarked;
