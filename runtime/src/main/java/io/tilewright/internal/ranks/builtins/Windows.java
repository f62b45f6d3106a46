package io.tilewright.internal.ranks.builtins;

import io.tilewright.DType;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.collective.Signal;
import io.tilewright.collective.Window;
import io.tilewright.internal.launch.Frame;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.Rank;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import io.tilewright.internal.tile.TileBuffer;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Window}, over views and tile buffers. What a failed kernel made lives until its run ends, since releasing it would wait for ranks that may never come. */
public final class Windows {
    private Windows() {}

    /** Starts a host kernel that makes windows or signals. */
    public static int mark(Frame frame) {
        return Rank.mark();
    }

    /** Comes before {@link #release}, for each tensor that the kernel returns. */
    public static void keep(View result) {
        Rank.keep(result);
    }

    /** Ends the windows and signals made since the mark. */
    public static void release(Frame frame, int mark, @Nullable String at) {
        Rank.release(mark, at);
    }

    public static Window create(
            Frame frame, @Nullable Communicator comm, DType dtype, int[] shape, @Nullable String at) {
        return Handles.window(
                SharedTensor.create(Handles.group(comm, at), Handles.required(dtype, "DType", at), shape, at));
    }

    public static int rank(@Nullable Window window, @Nullable String at) {
        return Handles.shared(window, at).rank();
    }

    public static int size(@Nullable Window window, @Nullable String at) {
        return Handles.shared(window, at).size();
    }

    public static void local(View into, @Nullable Window window, @Nullable String at) {
        into.set(Handles.shared(window, at).local(at));
    }

    public static void put(@Nullable Window window, int peer, int row, int rows, View source, @Nullable String at) {
        Handles.shared(window, at).put(peer, row, rows, source, at);
    }

    public static void get(@Nullable Window window, int peer, int row, int rows, View target, @Nullable String at) {
        Handles.shared(window, at).get(peer, row, rows, target, at);
    }

    /** The tile never borrows. */
    public static void load(
            TileBuffer into,
            @Nullable Window window,
            int peer,
            int row,
            int rows,
            int col,
            int cols,
            @Nullable String at) {
        Handles.shared(window, at).load(into, peer, row, rows, col, cols, at);
    }

    public static void store(
            @Nullable Window window, int peer, int row, int col, TileBuffer tile, @Nullable String at) {
        Handles.shared(window, at).store(peer, row, col, tile, at);
    }

    public static void allReduce(
            @Nullable Window window, @Nullable Signal signal, @Nullable ReduceOp op, @Nullable String at) {
        Handles.shared(window, at).reduction().run(Handles.shared(signal, at), Handles.reduction(op, at), at);
    }
}
