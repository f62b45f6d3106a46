package io.tilewright.processor.internal.diagnostics;

/** Mistakes in the shapes of tiles, and kernels that cannot be written out. */
public enum ShapeMessage implements Message {
    AXIS_KINDS("the axis kinds of %s disagree: it is %s %s but %s %s; give it the same kinds on every path, for example"
            + " by starting a column with fullColumn and a row with fullRow"),
    FIFO_AXIS_KINDS(
            "the axis kinds of tiles pushed to '%s' disagree: this one is %s, but the one at %s is %s; use a FIFO"
                    + " for each kind"),
    SPLIT_UNIT_AXIS("'%s' splits %s, but this tile is %s and a unit axis cannot be split; split the other axis, or use"
            + " fanOut"),
    SIZE_MISMATCH("%s do not match: %d and %d; take both from one range%s"),
    VECTOR_STORE(
            "store(range, tile) takes a row or a column, but this tile is %s; reduce it, load it with an int index,"
                    + " or store it with store(rows, cols, tile)"),
    INDEX_COLUMN("the indices must be a column, but they are %s; load them with loadIntsAsColumn"),
    KERNEL_TOO_WIDE("after inlining, %s needs more than %d %s in one class; split it into kernels that ordinary code"
            + " calls one after another"),
    COMPILER_BUG("Tilewright failed on %s; this is its bug, not yours, so please report it with this kernel: %s"),
    CANNOT_WRITE("cannot write %s: %s");

    private final String pattern;

    ShapeMessage(String pattern) {
        this.pattern = pattern;
    }

    @Override
    public String pattern() {
        return pattern;
    }
}
