package io.tilewright.processor.internal.emit.loops;

/** The methods that one fused loop may have beside its usual one, each for tiles that lie in a certain way. */
enum Variant {
    /** Over runs of adjacent elements in arrays. */
    USUAL("", ""),
    /** Over one run, which the runtime's {@code NarrowRows} has made of many short rows. It stores what is to be folded. */
    NARROW("Narrow", " for many short rows, taken as one run."),
    /** Over a single row or column whose elements lie apart, one at a time. */
    STRIDED("Strided", " for elements that lie apart."),
    /** Over runs that may lie in native memory, or be rows that were gathered. */
    OFF_HEAP("OffHeap", " for tensors in native memory."),
    /** Over {@linkplain RowLoop#streams streamed} ints that lie in arrays of bytes, and are widened in registers. */
    BYTES("OfBytes", " for tensors of bytes.");

    /** A heavier loop spends so much on each element that a copy of it hardly counts. */
    private static final int MOST_WEIGHT_OFF_HEAP = 24;
    /** A heavier loop gains more from vectors than it loses by gathering its elements first. */
    private static final int MOST_WEIGHT_STRIDED = 16;

    /** That limit rises with the tiles that would have to be gathered. */
    private static final int WEIGHT_OF_A_COPY = 4;

    final String suffix;

    /** Follows the usual method's name in a comment. */
    final String purpose;

    Variant(String suffix, String purpose) {
        this.suffix = suffix;
        this.purpose = purpose;
    }

    /** Whether a loop of this weight gains from the variant. */
    boolean serves(RowLoop loop, int weight) {
        return switch (this) {
            case USUAL -> true;
            case NARROW -> loop.mayBeFlattened() && loop.tellsRowsApart();
            case STRIDED ->
                !loop.hasRows()
                        && loop.hasRuns()
                        && loop.isElementwise()
                        && weight <= Math.max(MOST_WEIGHT_STRIDED, WEIGHT_OF_A_COPY * loop.runCount());
            case OFF_HEAP -> loop.hasRuns() && weight <= MOST_WEIGHT_OFF_HEAP;
            case BYTES -> loop.onlyFoldsInts() && weight <= MOST_WEIGHT_OFF_HEAP;
        };
    }
}
