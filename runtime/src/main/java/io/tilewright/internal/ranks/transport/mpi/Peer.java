package io.tilewright.internal.ranks.transport.mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** What this rank uses to talk to one other, on every communicator: it is in one call at a time. */
final class Peer {
    private static final int PAGE = 4096;

    final int rank;
    final Envelope envelope = new Envelope();
    final Request callOut;
    final Request callIn;
    final Request acceptedOut;
    final Request acceptedIn;
    final ChunkChannel dataOut;
    final ChunkChannel dataIn;
    final ChunkChannel resultOut;
    final ChunkChannel resultIn;

    Peer(Mpi mpi, int rank, int chunkBytes) {
        this.rank = rank;
        callOut = new Request(mpi, rank);
        callIn = new Request(mpi, rank);
        acceptedOut = new Request(mpi, rank);
        acceptedIn = new Request(mpi, rank);
        dataOut = new ChunkChannel(new Request(mpi, rank), Tags.DATA, chunkBytes, true);
        dataIn = new ChunkChannel(new Request(mpi, rank), Tags.DATA, chunkBytes, false);
        resultOut = new ChunkChannel(new Request(mpi, rank), Tags.RESULT, chunkBytes, true);
        resultIn = new ChunkChannel(new Request(mpi, rank), Tags.RESULT, chunkBytes, false);
    }

    /** A buffer that lives as long as the process. */
    static MemorySegment allocate(int bytes) {
        return Arena.global().allocate(bytes, PAGE);
    }

    /** Returns whether any channel moved. */
    boolean advance() {
        boolean moved = dataIn.advance();
        moved |= dataOut.advance();
        moved |= resultIn.advance();
        moved |= resultOut.advance();
        return moved;
    }

    boolean isIdle() {
        return isReadyToFold() && dataOut.isIdle() && resultIn.isIdle();
    }

    /** Whether its term has arrived and the last result has left. */
    boolean isReadyToFold() {
        return dataIn.isIdle() && resultOut.isIdle();
    }
}
