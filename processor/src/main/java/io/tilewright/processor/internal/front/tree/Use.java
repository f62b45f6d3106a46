package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.diagnostics.Location;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something in a body that only some kernels may do, or only in some places.
 *
 * @param name what the user called
 * @param advice what to do if only a host kernel may use it
 * @param within the lambdas of the same body that lie around it
 * @param callee what a CALL calls
 */
public record Use(
        Need need,
        String name,
        String advice,
        Location at,
        Set<Need> within,
        @Nullable Routine callee) {
    public enum Need {
        TILE,
        MATMUL,
        GRID,
        CONCURRENTLY,
        FIFO,
        /** It makes a window or a signal. */
        WINDOW,
        /** Anything else that is for host kernels only. */
        HOST,
        CALL
    }

    /** See {@link Location#reachedBy}. */
    public Use reachedBy(@Nullable Location call) {
        return new Use(need, name, advice, at.reachedBy(call), within, callee);
    }
}
