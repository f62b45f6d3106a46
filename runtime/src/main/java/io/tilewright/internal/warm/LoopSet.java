package io.tilewright.internal.warm;

/** A generated class of loops. */
public abstract class LoopSet {
    /**
     * Calls the vector form of one loop on {@code props}. With sizes of 0 it returns at once, and with the number -1 it
     * calls nothing. A class without vector forms has no gates, and is never asked.
     */
    protected void rehearse(int loop, int count, int length, int run, Props props) {
        throw new IllegalStateException(getClass().getName() + " has no vector forms");
    }
}
