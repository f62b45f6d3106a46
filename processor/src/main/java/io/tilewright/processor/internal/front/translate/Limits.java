package io.tilewright.processor.internal.front.translate;

/** Bounds on one kernel after inlining, far above real use, so that javac refuses before it runs out of anything. */
final class Limits {
    static final int OPERATIONS = 20_000;

    /** Calls that leave no operation still take time to inline. */
    static final int EXPRESSIONS = 1_000_000;

    static final int REGION_DEPTH = 200;
    static final int CALL_DEPTH = 200;
    static final int FIFO_SLOTS = 1024;
    static final int FIFO_LANES = 64;

    private Limits() {}
}
