package io.tilewright.benchmarks.compare;

/** What one call must do at least, for comparing it with the machine's limit. */
public sealed interface Work {
    /** A multiply-add counts as two. */
    record Flops(double count) implements Work {}

    /** The same in doubles, of which a vector holds half as many. */
    record DoubleFlops(double count) implements Work {}

    /** Bytes read plus bytes written, by all threads. */
    record Bytes(long count) implements Work {}

    /** Bytes that must come from memory, in our layout and in the peer's. */
    record Reads(long ours, long peers) implements Work {}
}
