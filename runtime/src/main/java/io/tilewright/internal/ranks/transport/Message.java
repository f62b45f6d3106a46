package io.tilewright.internal.ranks.transport;

/** One direction of a call between two ranks. */
public final class Message {
    /** The peer of a direction in which nothing moves. */
    public static final int NO_PEER = -1;

    public final CallSignature call = new CallSignature();
    public final ElementRun elements = new ElementRun();
    public int peer = NO_PEER;
}
