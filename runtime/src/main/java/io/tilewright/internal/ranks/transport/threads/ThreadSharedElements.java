package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Elements;
import io.tilewright.internal.ranks.transport.SharedElements;
import org.jspecify.annotations.Nullable;

/** A window as one array for each member. */
final class ThreadSharedElements implements SharedElements {
    private final Elements[] all;
    private final int position;

    ThreadSharedElements(Elements[] all, int position) {
        this.all = all;
        this.position = position;
    }

    @Override
    public Elements local() {
        return all[position];
    }

    @Override
    public void put(int peer, long start, long stride, int runs, Elements source, @Nullable String at) {
        source.scatterTo(all[peer], start, stride, runs);
    }

    @Override
    public void get(int peer, long start, long stride, int runs, Elements target, @Nullable String at) {
        target.gatherFrom(all[peer], start, stride, runs);
    }

    @Override
    public void keepLocal() {}

    /** The garbage collector keeps the arrays for as long as any member holds them. */
    @Override
    public void release(CallSignature call, @Nullable String at) {}
}
