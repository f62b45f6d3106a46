package io.tilewright.internal.plain;

import static java.util.stream.Collectors.joining;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Storage;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Which block of a grid wrote each byte. It goes by address, so it sees through all views of the same memory. */
final class WriteLog {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_BYTES = 1 << PAGE_BITS;

    /** By array. The keys are weak, so that the tensors made inside blocks can still be collected. */
    private final Map<Object, Map<Long, Page>> heapPages = new WeakHashMap<>();

    private final Map<Long, Page> nativePages = new HashMap<>();
    private Writer writer = new Writer(List.of(), MemorySegment.NULL.scope());

    /** Each block brings a list of its own, which is its identity. */
    void startBlock(List<Extent> block) {
        writer = new Writer(block, writer.lifetime);
    }

    /** Gives evenly spaced elements to the current block; fails if another has one of them. */
    void record(Storage memory, long first, long step, long count) {
        Object array = memory.heapBase();
        Map<Long, Page> pages = array == null ? nativePages : heapPages.computeIfAbsent(array, _ -> new HashMap<>());
        // A heap segment's scope would keep its array alive, and an array's address is never given to another.
        MemorySegment.Scope lifetime = (array == null ? memory.segment() : MemorySegment.NULL).scope();
        if (!lifetime.equals(writer.lifetime)) {
            writer = new Writer(writer.block, lifetime);
        }
        long run = step == 1 ? count : 1;
        for (long i = 0; i < count; i += run) {
            long element = first + i * step;
            claim(pages, memory.address(element), memory.address(element + run));
        }
    }

    private void claim(Map<Long, Page> pages, long start, long end) {
        for (long number = start >> PAGE_BITS; number << PAGE_BITS < end; number++) {
            long base = number << PAGE_BITS;
            Page page = pages.computeIfAbsent(number, _ -> new Page());
            page.claim((int) Math.max(start - base, 0), (int) Math.min(end - base, PAGE_BYTES), writer);
        }
    }

    /** A block, and the lifetime of the memory it wrote: once that ends, the address may be used again. */
    private record Writer(List<Extent> block, MemorySegment.Scope lifetime) {
        @SuppressWarnings("ReferenceEquality") // Comparing the ranges for each element would be slow.
        boolean racesWith(Writer later) {
            return block != later.block && lifetime.isAlive();
        }

        @Override
        public String toString() {
            return block.stream().map(Extent::toString).collect(joining(" x "));
        }
    }

    /** The writers of a page, in cells that are only as small as the writes so far have needed. */
    private static final class Page {
        private int cellBits = PAGE_BITS;
        private @Nullable Writer[] cells = new Writer[1];

        void claim(int from, int to, Writer writer) {
            int neededBits = Integer.numberOfTrailingZeros(from | to);
            if (neededBits < cellBits) {
                refine(neededBits);
            }
            for (int cell = from >> cellBits; cell < to >> cellBits; cell++) {
                Writer earlier = cells[cell];
                if (earlier != null && earlier.racesWith(writer)) {
                    throw Fault.at(
                            null,
                            "two blocks of a grid write the same element: block " + earlier + " and block " + writer
                                    + "; overlapping writes race once the kernel is compiled");
                }
                cells[cell] = writer;
            }
        }

        private void refine(int bits) {
            int factor = 1 << (cellBits - bits);
            @Nullable Writer[] finer = new Writer[cells.length * factor];
            for (int cell = 0; cell < cells.length; cell++) {
                Arrays.fill(finer, cell * factor, (cell + 1) * factor, cells[cell]);
            }
            cells = finer;
            cellBits = bits;
        }
    }
}
