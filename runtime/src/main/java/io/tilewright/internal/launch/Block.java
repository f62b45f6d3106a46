package io.tilewright.internal.launch;

/**
 * The body of a grid, for one seat. It shares its scratch with that seat's blocks of the other
 * grids, so nothing in its views, tiles or temporaries lasts from one run to the next.
 */
public abstract class Block extends Frame {
    /** The seat that is running it. */
    int seat;

    /** {@code worker} is the frame that {@link Frame#grid}'s function was given. */
    protected Block(Frame worker) {
        super(worker);
    }

    /** Runs the block with these indices along the grid's three axes. */
    protected abstract void run(int first, int second, int third);
}
