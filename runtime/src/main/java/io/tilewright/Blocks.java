package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.plain.Cut;
import java.util.Iterator;
import java.util.stream.IntStream;

/** The consecutive blocks of a {@link Range#split}, to loop over or to hand to a {@code grid}. Immutable. */
public final class Blocks implements GridAxis, Iterable<Range> {
    private final Range whole;
    private final int blockSize;
    private final int count;

    Blocks(Range whole, int blockSize, int count) {
        this.whole = whole;
        this.blockSize = blockSize;
        this.count = count;
    }

    /** Returns the number of blocks. */
    public int count() {
        return count;
    }

    /** Returns the position, from 0, of {@code block}. Fails unless it is exactly one of these blocks. */
    public int indexOf(Range block) {
        required(block, "block");
        return Ranges.indexOf(whole.start(), whole.size(), blockSize, block.start(), block.size(), null);
    }

    /** Returns the blocks in ascending order. */
    @Override
    public Iterator<Range> iterator() {
        return IntStream.range(0, count).mapToObj(this::block).iterator();
    }

    @Override
    public String toString() {
        return whole + " split by " + blockSize;
    }

    Cut cut() {
        return new Cut(Range.extent(whole, "whole"), blockSize, blockSize);
    }

    private Range block(int index) {
        int offset = index * blockSize;
        return new Range(whole.start() + offset, Math.min(blockSize, whole.size() - offset));
    }
}
