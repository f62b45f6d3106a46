package io.tilewright.benchmarks.ranks;

import io.tilewright.benchmarks.compare.Suite;
import java.util.ArrayList;
import java.util.List;

/** Sums floats over two MPI processes, against a C program on the same MPI. */
public final class MpiSuite implements Suite {
    private static final List<Integer> BYTES = List.of(256 << 10, 4 << 20, 64 << 20);

    @Override
    public String name() {
        return "mpi";
    }

    @Override
    public String peer() {
        return "C on " + MpiSetUp.OPEN_MPI.version() + " and " + MpiSetUp.MPICH.version();
    }

    @Override
    public List<Integer> threadCounts() {
        return List.of(MpiSetUp.RANKS);
    }

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (MpiSetUp setUp : MpiSetUp.values()) {
            for (boolean onHeap : List.of(true, false)) {
                // Off the heap, where C's memory is too, the same code copies less. The harder sizes are enough.
                for (int bytes : onHeap ? BYTES : BYTES.subList(0, 2)) {
                    cases.add(new Case(
                            setUp.label + (onHeap ? " heap " : " off ") + AllReduceSuite.sizeName(bytes),
                            ranks -> AllReduceSuite.match(
                                    setUp, bytes, ranks, count -> MpiJob.inTilewright(setUp, count, onHeap))));
                }
            }
        }
        return cases;
    }
}
