package io.tilewright.internal.ranks.transport;

import io.tilewright.DType;
import org.jspecify.annotations.Nullable;

/**
 * Moves contiguous elements between the members of a communicator. Peers are positions in it. Only the rank's own
 * thread may call these methods, and every wait in them is bounded by the run's timeout.
 *
 * <p>A collective is a {@link #meet}, then at most one of {@link #deliver} and {@link #fold}, the same on all members.
 */
public interface Transport {
    /** A source of up to this many bytes travels with the call, so that its collective waits only once. */
    int carriedBytes();

    /** Whether other threads touch the elements that it is given, which a thread-confined segment forbids. */
    boolean sharesMemory();

    /**
     * Offers {@code source}, waits for every member, and fails on all of them unless their calls agree.
     *
     * @return each member's call, valid until the next meeting
     */
    CallSignature[] meet(CallSignature call, ElementRun source, @Nullable String at);

    /** Copies along the routes from the members' sources to {@code target}. After it, no peer reads this source. */
    void deliver(Routes routes, ElementRun target, @Nullable String at);

    /**
     * Folds what the routes bring, equally much from every member, into {@code target}.
     *
     * @param giveBack whether the result also replaces each part that it was folded from; the target is then the source, which is not carried, and no part is longer than the first
     */
    void fold(Routes routes, Combiner combiner, ElementRun target, boolean giveBack, @Nullable String at);

    /** Sends one message while receiving another; either may have no peer. Returns when both have been taken. */
    void pair(Message outgoing, Message incoming, @Nullable String at);

    /** Meets, and then lets the members pass their shards around. The shard must not change until the feed is closed. */
    Feed openFeed(CallSignature call, ElementRun shard, @Nullable String at);

    /** Meets, and gives every member zeroed elements that the others can reach. */
    SharedElements share(CallSignature call, DType type, int count, @Nullable String at);

    /** Meets, and gives every member counters from 0 that the others can reach. */
    Counters counters(CallSignature call, int slots, @Nullable String at);
}
