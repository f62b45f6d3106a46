package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.ranks.transport.CallSignature;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** An MPI window, which holds the elements of a window or the counters of a signal. */
final class WindowMemory {
    /** MPICH returns wrong data from windows whose sizes are not multiples of 16. */
    private static final int PADDING = 64;

    /** At the end of a run, a tensor is kept only if the free heap is this many times its size. */
    private static final int HEAP_TO_SPARE = 4;

    final MpiTransport transport;
    final MpiEndpoint endpoint;
    final Mpi.Window window;
    final MemorySegment local;

    /** Closing it turns a later use of the local tensor into an error, where it would have been a crash. */
    @SuppressWarnings("MustBeClosedChecker") // free() closes it.
    private final Arena arena = Arena.ofShared();

    private @Nullable Storage tensor;
    private boolean kept;

    WindowMemory(MpiTransport transport, long communicator, long bytes) {
        this.transport = transport;
        endpoint = transport.endpoint;
        window = endpoint.mpi.allocateWindow((bytes / PADDING + 1) * PADDING, communicator);
        local = Native.borrow(window.base(), bytes, arena);
    }

    Storage asTensor(DType type) {
        tensor = Storage.ofSegment(type, local);
        return tensor;
    }

    /** MPI takes its memory back at the end, so the tensor will move to the heap first. */
    void keepTensor() {
        kept = true;
    }

    /** Takes MPI's lock for one-sided calls to a peer; {@link #unlock} must follow. */
    void lock(String what, int peer) {
        endpoint.service.beginBlocking(what, transport.members[peer]);
        if (!arena.scope().isAlive()) {
            unlock();
            throw Fault.at(null, what + " came after the end of its window or signal");
        }
    }

    void flush(int peer) {
        endpoint.mpi.flush(window, peer);
        endpoint.service.restartClock();
    }

    void unlock() {
        endpoint.service.endBlocking();
    }

    void release(CallSignature call, @Nullable String at) {
        transport.meet(call, at);
        free(at);
    }

    /** Nothing tells whether the program still holds the tensor, so it is kept unless that could exhaust the heap. */
    void freeAtEndOfRun() {
        Runtime jvm = Runtime.getRuntime();
        kept |= local.byteSize() <= (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory()) / HEAP_TO_SPARE;
        free(null);
    }

    /** Only once every member is known to be about to do the same. */
    private void free(@Nullable String at) {
        if (kept && tensor != null) {
            tensor.moveToHeap(at);
        }
        endpoint.service.beginBlocking("the end of a window or signal", Waiting.ANYONE);
        try {
            arena.close();
            endpoint.remove(this);
            endpoint.mpi.freeWindow(window);
        } finally {
            unlock();
        }
    }
}
