package io.tilewright.internal.ranks.transport;

import io.tilewright.internal.fault.Fault;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ranks of a world, and the way to run one program on those that live in this process. */
public interface Cluster {
    /** The most ranks in a world. Every call is compared between every pair, so its cost grows with their square. */
    int MAX_RANKS = 256;

    /** One rank's share of a run. */
    interface Task<T extends @Nullable Object> {
        T run(Endpoint endpoint) throws Exception;
    }

    int size();

    /** Runs the task on this process's ranks, and returns their results in rank order. */
    <T extends @Nullable Object> List<T> run(Task<T> task, Duration timeout);

    static void requireSize(int ranks) {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw Fault.at(null, "a world has from 1 to " + MAX_RANKS + " ranks, not " + ranks);
        }
    }
}
