package io.tilewright.internal.tile;

import io.tilewright.internal.warm.CompiledApart;

/** Takes a fused loop over its tiles in several calls, and joins the totals that those return. */
public abstract sealed class Pieces permits NarrowRows, Sweep {
    final Totals total = new Totals();

    Pieces() {}

    /** Finishes the last piece and prepares the next one, if there is any. */
    public final boolean next() {
        return Apart.next(this);
    }

    abstract boolean prepareNext();

    public final void add(double ofPiece) {
        total.add(0, ofPiece);
    }

    /** Lets go of the user's memory. Pieces that a failure cuts short are left to the collector instead. */
    public abstract void end();

    /** Ends, and returns the fold of all elements. */
    public final double total() {
        double result = total.get(0);
        end();
        return result;
    }

    public final int intTotal() {
        int result = total.getInt(0);
        end();
        return result;
    }

    /** Keeps a loop's own method small, since C2 may inline the vector form there. */
    @SuppressWarnings("serial")
    private static final class Apart extends CompiledApart {
        static boolean next(Pieces pieces) {
            return pieces.prepareNext();
        }
    }
}
