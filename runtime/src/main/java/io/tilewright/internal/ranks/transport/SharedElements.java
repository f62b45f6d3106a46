package io.tilewright.internal.ranks.transport;

import org.jspecify.annotations.Nullable;

/**
 * The memory of a window. Any thread may put and get, and both are complete when they return. They move {@code runs}
 * equal runs, which follow each other in the local elements and lie {@code stride} apart in the peer's.
 */
public interface SharedElements extends Shared {
    ElementRun local();

    /** Makes the views of the local elements stay valid after the release. */
    void keepLocal();

    void put(int peer, long start, long stride, int runs, ElementRun source, @Nullable String at);

    void get(int peer, long start, long stride, int runs, ElementRun target, @Nullable String at);
}
