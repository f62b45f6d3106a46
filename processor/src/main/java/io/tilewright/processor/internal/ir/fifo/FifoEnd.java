package io.tilewright.processor.internal.ir.fifo;

/**
 * The whole of a FIFO or one lane of it, as a push or a pop names it.
 *
 * @param lane a lane's index, or {@link #WHOLE}
 */
public record FifoEnd(FifoDeclaration fifo, int lane) {
    public static final int WHOLE = -1;

    public boolean isWhole() {
        return lane == WHOLE;
    }

    @Override
    public String toString() {
        return isWhole() ? fifo.name() : fifo.name() + ".lane(" + lane + ")";
    }
}
