package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.SharedElements;
import org.jspecify.annotations.Nullable;

/** A window as one array for each member. */
final class ThreadSharedElements implements SharedElements {
    private final ElementRun[] all;
    private final int position;

    ThreadSharedElements(ElementRun[] all, int position) {
        this.all = all;
        this.position = position;
    }

    @Override
    public ElementRun local() {
        return all[position];
    }

    @Override
    public void put(int peer, long start, long stride, int runs, ElementRun source, @Nullable String at) {
        source.scatterTo(all[peer], start, stride, runs);
    }

    @Override
    public void get(int peer, long start, long stride, int runs, ElementRun target, @Nullable String at) {
        target.gatherFrom(all[peer], start, stride, runs);
    }

    @Override
    public void keepLocal() {}

    /** The garbage collector keeps the arrays for as long as any member holds them. */
    @Override
    public void release(CallSignature call, @Nullable String at) {}
}
