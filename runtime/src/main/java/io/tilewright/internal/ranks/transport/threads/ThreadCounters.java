package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Counters;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** A signal as one array of atomic counters for each member. */
final class ThreadCounters implements Counters {
    private final ThreadJob job;
    private final int[] members;
    private final int position;
    private final AtomicLongArray[] all;

    ThreadCounters(ThreadJob job, int[] members, int position, AtomicLongArray[] all) {
        this.job = job;
        this.members = members;
        this.position = position;
        this.all = all;
    }

    @Override
    public void add(int peer, int slot, long amount, @Nullable String at) {
        all[peer].addAndGet(slot, amount);
        job.rank(members[peer]).wakeIfWaitingOn(ThreadRank.ANYONE);
    }

    @Override
    public long read(int peer, int slot, @Nullable String at) {
        return all[peer].get(slot);
    }

    @Override
    public void await(int slot, long atLeast, CallSignature call, @Nullable String at) {
        job.requireIntact(at);
        ThreadRank self = job.rank(members[position]);
        for (int tries = 0; all[position].get(slot) < atLeast; ) {
            tries = self.pause(tries, ThreadRank.ANYONE, call, at);
        }
        self.endWait();
    }

    /** The garbage collector keeps the counters for as long as any member holds them. */
    @Override
    public void release(CallSignature call, @Nullable String at) {}
}
