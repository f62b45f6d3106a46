package io.tilewright.processor.internal.diagnostics;

/** Mistakes in how stages use FIFOs. */
public enum FifoMessage implements Message {
    FIFO_OUTSIDE_STAGE("FIFO '%s' is used outside any stage, by %s; move that call into a stage of concurrently(...)"),
    FIFO_REUSED("FIFO '%s' is used by the stages of more than one concurrently, at %s; make a new fifo(...) for each"),
    FAN_OUT_USE(
            "FIFO '%s' is a fan-out, which does not allow %s; push to the whole, and pop from lane(i) in each stage"),
    FIFO_TYPES(
            "FIFO '%s' carries one type of tile, but %s and %s; convert the tile or pop its type, or use a FIFO for each type"),
    FIFO_TWO_PRODUCERS("more than one stage pushes to FIFO '%s': %s; give each producer a FIFO of its own,"
            + " or a lane of splitRows(n) or splitCols(n)"),
    FIFO_TWO_CONSUMERS("more than one stage pops from FIFO '%s': %s; give each consumer a lane of fanOut(n),"
            + " splitRows(n) or splitCols(n)"),
    FIFO_NO_PRODUCER("no stage pushes to FIFO '%s', but %s; add a producer stage, or remove the pop"),
    FIFO_NO_CONSUMER("no stage pops from FIFO '%s', but %s; add a consumer stage, or remove the push"),
    FIFO_COUNTS("the push and pop counts of FIFO '%s' differ%s: %s, and %s; pop exactly as many tiles as are pushed"),
    FIFO_DEADLOCK("these stages always deadlock%s: %s; %s");

    private final String pattern;

    FifoMessage(String pattern) {
        this.pattern = pattern;
    }

    @Override
    public String pattern() {
        return pattern;
    }
}
