package io.tilewright.processor.internal.ir.fifo;

import io.tilewright.processor.internal.diagnostics.Location;
import org.jspecify.annotations.Nullable;

/** One evaluation of {@code fifo(...)} after inlining, equal by identity. It belongs to the stages that use it. */
public final class FifoDeclaration {
    public enum Layout {
        PLAIN,
        ROWS,
        COLS,
        FAN_OUT
    }

    private final int slots;
    private final Layout layout;
    private final int lanes;
    private final Location location;
    private @Nullable String name;
    private boolean pushWritten;
    private boolean popWritten;

    /** A plain FIFO has one lane. {@code location} is that of {@code fifo(...)}. */
    public FifoDeclaration(int slots, Layout layout, int lanes, Location location) {
        this.slots = slots;
        this.layout = layout;
        this.lanes = lanes;
        this.location = location;
    }

    public int slots() {
        return slots;
    }

    public Layout layout() {
        return layout;
    }

    public int lanes() {
        return lanes;
    }

    public Location location() {
        return location;
    }

    public String name() {
        return name == null ? "fifo" : name;
    }

    /** Whether the source of some stage has a push to it, or else a pop from it, even one that constants rule out. */
    public boolean isWritten(boolean push) {
        return push ? pushWritten : popWritten;
    }

    public void markWritten(boolean push) {
        pushWritten |= push;
        popWritten |= !push;
    }

    /** Another FIFO that is declared alike. */
    public FifoDeclaration copy() {
        FifoDeclaration copy = new FifoDeclaration(slots, layout, lanes, location);
        copy.name = name;
        copy.pushWritten = pushWritten;
        copy.popWritten = popWritten;
        return copy;
    }

    /** Gives it the name of the first variable that holds it. */
    public void named(String hint) {
        if (name == null) {
            name = hint;
        }
    }
}
