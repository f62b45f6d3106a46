package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.ranks.transport.ElementRun;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Moves a run of elements of any length to or from one rank, a chunk at a time. Native memory is handed to MPI as it
 * is. Heap memory is copied through a buffer, since pinning it would stall the collector while a peer is late, and so is a
 * shared arena's, which another thread could free under MPI.
 */
final class ChunkChannel {
    private final Request request;
    private final int tag;
    private final int chunkBytes;
    private final boolean sending;
    private final ElementRun elements = new ElementRun();
    private final ElementRun chunk = new ElementRun();
    private @Nullable MemorySegment buffer;
    private boolean direct;
    private long done;
    private long inFlight;

    ChunkChannel(Request request, int tag, int chunkBytes, boolean sending) {
        this.request = request;
        this.tag = tag;
        this.chunkBytes = chunkBytes;
        this.sending = sending;
    }

    void start(ElementRun whole, long start, long count) {
        elements.set(whole, start, count);
        direct = elements.hasStableAddress();
        done = 0;
        startChunk();
    }

    /** Starts receiving at most one chunk into the channel's own buffer, and returns where it will be. */
    ElementRun startIntoBuffer(DType type, long count) {
        start(chunk.set(type, buffer(), 0, count), 0, count);
        return chunk;
    }

    boolean isIdle() {
        return inFlight == 0;
    }

    /** Returns whether a chunk has just been completed. */
    boolean advance() {
        if (isIdle() || !request.isDone()) {
            return false;
        }
        if (!sending && !direct) {
            chunk.set(elements.type(), buffer(), 0, inFlight).copyTo(0, elements, done, inFlight);
        }
        done += inFlight;
        startChunk();
        return true;
    }

    private void startChunk() {
        inFlight = Math.min(elements.count() - done, DTypes.count(elements.type(), chunkBytes));
        if (inFlight == 0) {
            return;
        }
        int bytes = (int) DTypes.bytes(elements.type(), inFlight);
        long address = direct ? elements.address(done) : buffer().address();
        if (!sending) {
            request.receive(address, bytes, tag);
            return;
        }
        if (!direct) {
            elements.copyTo(done, buffer(), 0, inFlight);
        }
        request.send(address, bytes, tag);
    }

    private MemorySegment buffer() {
        if (buffer == null) {
            buffer = Peer.allocate(chunkBytes);
        }
        return buffer;
    }
}
