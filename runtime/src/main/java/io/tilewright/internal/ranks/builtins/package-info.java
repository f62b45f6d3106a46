/** The built-ins for ranks that generated code calls. Internal: it may change in any release. */
@NullMarked
package io.tilewright.internal.ranks.builtins;

import org.jspecify.annotations.NullMarked;
