package io.tilewright.internal.warm;

/** A generated class of loops. */
public abstract class LoopSet {
    /**
     * Calls the vector form of one loop on {@code props}. With a count and a length of 0 it returns at once, and with the number -1 it calls nothing. A class
     * without vector forms has no gates, and is never asked.
     */
    protected void rehearse(int loop, int count, int length, Props props) {
        throw new IllegalStateException(getClass().getName() + " has no vector forms");
    }
}
