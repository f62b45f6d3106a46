package io.tilewright.internal.ranks.transport;

/**
 * What one rank sends to and receives from each member in a collective, in elements. Both ends of a route must work
 * out the same start and count. A rank's route to itself needs only its receiving half.
 */
public final class Routes {
    private final long[] sendStart;
    private final long[] sendCount;
    private final long[] peerStart;
    private final long[] receiveCount;
    private final long[] targetStart;

    public Routes(int members) {
        sendStart = new long[members];
        sendCount = new long[members];
        peerStart = new long[members];
        receiveCount = new long[members];
        targetStart = new long[members];
    }

    /** Sends a run of this rank's source. */
    public void send(int peer, long start, long count) {
        sendStart[peer] = start;
        sendCount[peer] = count;
    }

    /** Receives a run of the peer's source, to be placed at {@code to} in this rank's target. */
    public void receive(int peer, long start, long count, long to) {
        peerStart[peer] = start;
        receiveCount[peer] = count;
        targetStart[peer] = to;
    }

    public long sendStart(int peer) {
        return sendStart[peer];
    }

    public long sendCount(int peer) {
        return sendCount[peer];
    }

    public long peerStart(int peer) {
        return peerStart[peer];
    }

    public long receiveCount(int peer) {
        return receiveCount[peer];
    }

    public long targetStart(int peer) {
        return targetStart[peer];
    }
}
