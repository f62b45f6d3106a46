package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.TileBuffer;

/** Runs on with a loop whose rounds multiply small matrices that lie a stride further in their stacks each time. */
public final class Stacks {
    /** The axis of an operand that is the same in every round. Its tensor is absent if it was loaded before the loop. */
    private static final int NO_AXIS = -1;

    /** After so many results the loop gets its turn, in which it looks for an interrupt. */
    private static final int MOST_RESULTS = 1 << 14;

    private Stacks() {}

    /**
     * Follows the round {@code index}, which has just set c to a times b, or added that. Each tile comes with the tensor
     * that it was taken from, and the axis on which the index selects. It does only rounds that can neither fail nor
     * need a copy, perhaps none.
     *
     * @return the next round that the loop must run itself
     */
    public static int runAhead(
            TileBuffer c,
            View cStack,
            int cAxis,
            TileBuffer a,
            View aStack,
            int aAxis,
            TileBuffer b,
            View bStack,
            int bAxis,
            boolean accumulate,
            int index,
            int end) {
        int next = index + 1;
        if (!SmallProduct.takesInPlace(c, a, b)
                || !liesIn(c, cStack)
                || !isApart(a, aStack, cStack)
                || !isApart(b, bStack, cStack)) {
            return next;
        }
        long most = Math.min((long) end - next, MOST_RESULTS / ((long) c.rows * c.cols));
        // The loops may touch a whole vector from the start of a row of b or c.
        int reach = Math.max(c.cols, Workspace.lanes(c.type()));
        most = Math.min(most, roundsIn(c, cStack, cAxis, next, reach));
        most = Math.min(most, roundsIn(a, aStack, aAxis, next, a.cols));
        most = Math.min(most, roundsIn(b, bStack, bAxis, next, reach));
        if (most <= 0) {
            return next;
        }
        SmallProduct.repeat(
                c, step(cStack, cAxis), a, step(aStack, aAxis), b, step(bStack, bAxis), accumulate, (int) most);
        return next + (int) most;
    }

    private static boolean liesIn(TileBuffer tile, View stack) {
        return stack.refersTo(tile.storage());
    }

    private static boolean isApart(TileBuffer factor, View stack, View written) {
        return stack.isAbsent()
                ? !Overlap.mayOverlap(written, factor.plane())
                : liesIn(factor, stack) && !Overlap.mayOverlap(written, stack);
    }

    /** How many more matrices the stack has whose last row has {@code reach} elements of the array from its start. */
    private static long roundsIn(TileBuffer tile, View stack, int axis, int next, int reach) {
        if (axis == NO_AXIS) {
            return Long.MAX_VALUE;
        }
        long room = tile.storage().capacity() - tile.at(tile.rows - 1) - reach;
        return Math.min(stack.extent(axis) - next, room / stack.stride(axis));
    }

    private static int step(View stack, int axis) {
        return axis == NO_AXIS ? 0 : (int) stack.stride(axis);
    }
}
