package io.tilewright.collective;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.IntTile;
import io.tilewright.Kernels;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import java.util.Objects;

/**
 * A tensor on every rank that its peers read and write without its help. Each access is complete when it returns; a {@link Signal} or a collective tells the owner that it has happened.
 *
 * @see Communicator#window
 */
public final class Window {
    final SharedTensor shared;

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

    /** This rank's tensor. It stays valid after the window has ended. */
    public Tensor local() {
        return tensor(shared.local(null));
    }

    /** Copies all of {@code source}, converting it, to those rows of the peer's window. */
    public void put(int peer, Range rows, Tensor source) {
        required(rows, "rows");
        shared.put(peer, rows.start(), rows.size(), Arguments.view(source, "source"), null);
    }

    /** Fills all of {@code target}, converting to it, from those rows of the peer's window. */
    public void get(int peer, Range rows, Tensor target) {
        required(rows, "rows");
        shared.get(peer, rows.start(), rows.size(), Arguments.view(target, "target"), null);
    }

    /** Loads a tile from the peer's window, which must be a matrix. */
    public Tile load(int peer, Range rows, Range cols) {
        View region = region(peer, rows, cols);
        shared.getRegion(peer, rows.start(), cols.start(), region, null);
        return tensor(region).load(Kernels.range(rows.size()), Kernels.range(cols.size()));
    }

    /** Stores a tile to the peer's window, which must be a matrix. */
    public void store(int peer, Range rows, Range cols, Tile tile) {
        View region = region(peer, rows, cols);
        tensor(region).store(Kernels.range(rows.size()), Kernels.range(cols.size()), tile);
        shared.putRegion(peer, rows.start(), cols.start(), region, null);
    }

    /** Stores a tile of ints to the peer's window, which must be an {@code I32} matrix. */
    public void store(int peer, Range rows, Range cols, IntTile tile) {
        Tensor region = tensor(region(peer, rows, cols));
        region.store(region.rows(), region.cols(), tile);
        shared.putRegion(peer, rows.start(), cols.start(), Arguments.view(region, "region"), null);
    }

    /** Replaces every rank's tensor with the sum of all, as {@link #allReduce(Signal, ReduceOp)} does. */
    public void allReduce(Signal signal) {
        allReduce(signal, ReduceOp.SUM);
    }

    /** Replaces every rank's tensor with the reduction of all. The signal needs a slot for each rank, this window's communicator and no other use; it is left ready for the next call. */
    public void allReduce(Signal signal, ReduceOp op) {
        shared.reduction().run(required(signal, "signal").shared, required(op, "op"), null);
    }

    private static Tensor tensor(View view) {
        return Objects.requireNonNull(Tensors.of(view));
    }

    /** A new matrix the size of a region, once that is known to lie in the window. */
    private View region(int peer, Range rows, Range cols) {
        required(rows, "rows");
        required(cols, "cols");
        shared.requireRegion(peer, rows.start(), rows.size(), cols.start(), cols.size(), null);
        return View.zeros(shared.local(null).type(null), new int[] {rows.size(), cols.size()}, null);
    }
}
