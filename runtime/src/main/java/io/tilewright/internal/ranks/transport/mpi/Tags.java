package io.tilewright.internal.ranks.transport.mpi;

/**
 * The kinds of message. Every call between two ranks, on any communicator, starts with a {@link #CALL} message: since
 * each call waits for its partners, their order is the same at both ends, and a different one is seen at once.
 */
final class Tags {
    static final int CALL = 1;
    static final int ACCEPTED = 2;
    static final int DATA = 3;
    static final int RESULT = 4;
    static final int PROBE = 5;
    static final int NEW_COMMUNICATOR = 6;

    /** No message has it; asking for one merely lets MPI work. */
    static final int NOTHING = 7;

    static final int ARE_YOU_THERE = 8;
    static final int STILL_AT_WORK = 9;

    /** Plus the number of streams that the sender already had open. */
    static final int STREAM = 10;

    private Tags() {}
}
