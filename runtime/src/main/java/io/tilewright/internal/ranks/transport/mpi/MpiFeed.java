package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Feed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stream's transfers. Whole shards lie in native memory and are handed to MPI at once, so that they travel with no
 * help from the rank's thread.
 */
final class MpiFeed implements Feed {
    /** MPI counts in ints. */
    private static final int MESSAGE_BYTES = 1 << 30;

    private final MpiTransport transport;
    private final Flight[] sends;
    private final Flight[] receives;
    private final int[] tags;
    private final ElementRun shard = new ElementRun();
    private final Slot outgoing = new Slot();
    private final Slot[] incoming = {new Slot(), new Slot()};
    private final CallSignature call = new CallSignature();
    private boolean open;
    private boolean onHeap;

    MpiFeed(MpiTransport transport) {
        this.transport = transport;
        sends = Arrays.stream(transport.members).mapToObj(Flight::new).toArray(Flight[]::new);
        receives = Arrays.stream(transport.members).mapToObj(Flight::new).toArray(Flight[]::new);
        tags = new int[sends.length];
    }

    boolean isOpen() {
        return open;
    }

    /** Each call's first own word is the tag that its rank sends with. */
    Feed open(ElementRun own, CallSignature[] calls, @Nullable String at) {
        for (int peer = 0; peer < tags.length; peer++) {
            tags[peer] = calls[peer].own(0);
        }
        call.begin(calls[0].operation(), 0, 0);
        shard.set(own, 0, own.count());
        onHeap = !own.isNative();
        // Even a native shard is copied, since the body of the loop could free it under MPI.
        if (tags.length > 1) {
            ElementRun copy = outgoing.reserve(own.type(), own.count(), at);
            own.copyTo(0, copy, 0, own.count());
            shard.set(copy, 0, own.count());
        }
        open = true;
        transport.endpoint.countStream(1);
        return this;
    }

    @Override
    public void startSend(int peer, @Nullable String at) {
        transport.endpoint.waiting.requireIntact(at);
        sends[peer].start(shard, tags[transport.position], true);
    }

    @Override
    public void startReceive(int buffer, int peer, long count, @Nullable String at) {
        Slot into = incoming[buffer];
        finish(into, at);
        into.flight = receives[peer];
        into.copied = false;
        into.flight.start(into.reserve(shard.type(), count, at), tags[peer], false);
    }

    /** Kernels read arrays in place but convert from segments, so the shards of a heap tensor end up on the heap. */
    @Override
    public ElementRun await(int buffer, @Nullable String at) {
        Slot from = incoming[buffer];
        finish(from, at);
        long count = from.elements.count();
        if (!onHeap) {
            return from.elements;
        }
        if (!from.copied) {
            from.elements.copyTo(0, from.copy.set(from.heap.take(shard.type(), count, at), 0, count), 0, count);
            from.copied = true;
        }
        return from.copy;
    }

    @Override
    public void close(CallSignature end, @Nullable String at) {
        transport.meet(end, at);
        for (int peer = 0; peer < tags.length; peer++) {
            receives[peer].await(at);
            sends[peer].await(at);
        }
        open = false;
        transport.endpoint.countStream(-1);
    }

    void free() {
        outgoing.memory.free();
        incoming[0].memory.free();
        incoming[1].memory.free();
    }

    private void finish(Slot slot, @Nullable String at) {
        transport.endpoint.waiting.requireIntact(at);
        if (slot.flight != null) {
            slot.flight.await(at);
            slot.flight = null;
        }
    }

    /** One shard on its way to or from one rank. */
    private final class Flight {
        private final int peer;
        private final List<Request> requests = new ArrayList<>();

        Flight(int peer) {
            this.peer = peer;
        }

        void start(ElementRun elements, int tag, boolean sending) {
            for (int i = 0; (long) i * MESSAGE_BYTES < elements.bytes(); i++) {
                if (i == requests.size()) {
                    requests.add(new Request(transport.endpoint.mpi, peer));
                }
                long done = (long) i * MESSAGE_BYTES;
                int bytes = (int) Math.min(MESSAGE_BYTES, elements.bytes() - done);
                if (sending) {
                    requests.get(i).send(elements.address(0) + done, bytes, tag);
                } else {
                    requests.get(i).receive(elements.address(0) + done, bytes, tag);
                }
            }
        }

        void await(@Nullable String at) {
            for (int i = 0; i < requests.size(); i++) {
                transport.endpoint.waiting.await(requests.get(i), call, at);
            }
        }
    }

    /** The place of one shard. */
    private static final class Slot {
        final GrowingBuffer memory = GrowingBuffer.offHeap();
        final GrowingBuffer heap = GrowingBuffer.onHeap();
        final ElementRun elements = new ElementRun();
        final ElementRun copy = new ElementRun();

        @Nullable
        Flight flight;

        boolean copied;

        ElementRun reserve(DType type, long count, @Nullable String at) {
            return elements.set(memory.take(type, count, at), 0, count);
        }
    }
}
