package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Shared;
import org.jspecify.annotations.Nullable;

/** A window or a signal: made by all members together, and alive until its run or its kernel ends. */
public abstract sealed class SharedResource permits SharedTensor, SharedSignal {
    final Group group;
    private final String name;
    private final Shared memory;
    private volatile boolean released;

    SharedResource(String name, Group group, Shared memory) {
        this.name = name;
        this.group = group;
        this.memory = memory;
    }

    public final int rank() {
        return group.rank(null);
    }

    public final int size() {
        return group.size();
    }

    final void requireAlive(@Nullable String at) {
        group.owner.requireRunning(name, at);
        if (released) {
            throw Fault.at(at, name + " is used after the kernel that made it has ended");
        }
    }

    final void requirePeer(int peer, @Nullable String at) {
        requireAlive(at);
        group.requirePosition(peer, "peer", at);
    }

    final void release(@Nullable String at) {
        released = true;
        memory.release(group.enter(Operation.RELEASE, at).call.begin(Operation.RELEASE, group.context(), 0), at);
    }
}
