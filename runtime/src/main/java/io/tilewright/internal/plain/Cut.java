package io.tilewright.internal.plain;

import java.util.Iterator;
import java.util.stream.LongStream;

/** One axis of a grid, whose blocks take the two sizes in turn. The last block is whatever remains. */
public record Cut(Extent whole, int evenSize, int oddSize) implements Iterable<Extent> {
    /** Keeps the tiles of a long range small. */
    private static final int LARGEST_AUTOMATIC = 127;

    /** Several blocks, unequal where the range allows it, to expose a kernel that is right only for some cuts. */
    public static Cut automatic(Extent whole) {
        int size = Math.clamp(whole.size() / 3, 1, LARGEST_AUTOMATIC);
        return new Cut(whole, size, size + 1);
    }

    @Override
    public Iterator<Extent> iterator() {
        return LongStream.iterate(0, block -> offset(block) < whole.size(), block -> block + 1)
                .mapToObj(block -> Extent.of(whole.start() + (int) offset(block), (int)
                        (Math.min(offset(block + 1), whole.size()) - offset(block))))
                .iterator();
    }

    private long offset(long block) {
        return (block + 1) / 2 * evenSize + block / 2 * oddSize;
    }
}
