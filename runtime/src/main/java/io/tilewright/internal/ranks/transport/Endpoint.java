package io.tilewright.internal.ranks.transport;

/** One rank's connection to the others, for one run. Only the rank's own thread uses it. */
public interface Endpoint {
    int rank();

    int size();

    /**
     * This rank's transport to {@code members}: ranks of the world, itself among them, in the order of their positions.
     * It involves no other rank, and is asked for once for each list.
     */
    Transport among(int[] members);
}
