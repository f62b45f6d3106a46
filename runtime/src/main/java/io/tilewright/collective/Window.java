package io.tilewright.collective;

import io.tilewright.IntTile;
import io.tilewright.Kernels;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import java.util.Objects;

/**
 * A tensor on every rank that its peers read and write without its help. Each access is complete when it returns; a {@link Signal} or a collective tells the owner that it has happened.
 *
 * @see Communicator#window
 */
public final class Window {
    private final SharedTensor shared;

    Window(SharedTensor shared) {
        this.shared = shared;
    }

    /** This rank's position in the window's communicator. */
    public int rank() {
        return shared.rank();
    }

    /** The number of ranks in the window's communicator. */
    public int size() {
        return shared.size();
    }

    /** This rank's tensor. */
    public Tensor local() {
        try {
            return Objects.requireNonNull(Tensors.of(shared.local(null)));
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** Copies all of {@code source}, converting it, to those rows of the peer's window. */
    public void put(int peer, Range rows, Tensor source) {
        try {
            Arguments.required(rows, "rows");
            shared.put(peer, rows.start(), rows.size(), Arguments.view(source, "source"), null);
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** Fills all of {@code target}, converting to it, from those rows of the peer's window. */
    public void get(int peer, Range rows, Tensor target) {
        try {
            Arguments.required(rows, "rows");
            shared.get(peer, rows.start(), rows.size(), Arguments.view(target, "target"), null);
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** Loads a tile from the peer's window, which must be a matrix. */
    public Tile load(int peer, Range rows, Range cols) {
        try {
            View region = region(peer, rows, cols);
            shared.getRegion(peer, rows.start(), cols.start(), region, null);
            return Tensors.load(region, Kernels.range(rows.size()), Kernels.range(cols.size()));
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** Stores a tile to the peer's window, which must be a matrix. */
    public void store(int peer, Range rows, Range cols, Tile tile) {
        try {
            View region = region(peer, rows, cols);
            Tensors.store(region, Kernels.range(rows.size()), Kernels.range(cols.size()), tile);
            shared.putRegion(peer, rows.start(), cols.start(), region, null);
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** Stores a tile of ints to the peer's window, which must be an {@code I32} matrix. */
    public void store(int peer, Range rows, Range cols, IntTile tile) {
        try {
            Tensor region = Objects.requireNonNull(Tensors.of(region(peer, rows, cols)));
            region.store(region.rows(), region.cols(), tile);
            shared.putRegion(peer, rows.start(), cols.start(), Arguments.view(region, "region"), null);
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** Replaces every rank's tensor with the sum of all, as {@link #allReduce(Signal, ReduceOp)} does. */
    public void allReduce(Signal signal) {
        allReduce(signal, ReduceOp.SUM);
    }

    /** Replaces every rank's tensor with the reduction of all. The signal needs a slot for each rank, this window's communicator and no other use; it is left ready for the next call. */
    public void allReduce(Signal signal, ReduceOp op) {
        try {
            shared.reduction().run(Arguments.required(signal, "signal").shared, Arguments.reduction(op), null);
        } catch (Fault fault) {
            throw Exceptions.of(fault);
        }
    }

    /** A new matrix the size of a region, once that is known to lie in the window. */
    private View region(int peer, Range rows, Range cols) {
        Arguments.required(rows, "rows");
        Arguments.required(cols, "cols");
        shared.requireRegion(peer, rows.start(), rows.size(), cols.start(), cols.size(), null);
        return View.zeros(shared.local(null).type(null), new int[] {rows.size(), cols.size()}, null);
    }
}
