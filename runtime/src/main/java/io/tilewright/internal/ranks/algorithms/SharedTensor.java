package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.Shapes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.SharedElements;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.Store;
import io.tilewright.internal.tile.TileBuffer;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A window. Any thread may move data through it. */
public final class SharedTensor extends SharedResource {
    final SharedElements memory;

    private final View local = new View();
    private final long rowLength;
    private final WindowReduction reduction;
    private final Deque<Staging> idleStagings = new ArrayDeque<>();

    private SharedTensor(Group group, SharedElements memory, int[] shape, long number, @Nullable String at) {
        super("the window", group, memory);
        this.memory = memory;
        memory.local().view(local, shape, at);
        local.bind(local, "window");
        rowLength = Parts.rowLength(local, at);
        reduction = new WindowReduction(this, number);
    }

    public static SharedTensor create(Group group, DType type, int[] shape, @Nullable String at) {
        Link link = group.enter(Operation.WINDOW, at);
        if (shape.length == 0) {
            throw Fault.at(at, "a window needs a shape");
        }
        Group.requireAxes(shape.length, at);
        refuseBlocks(type, at);
        long count = Shapes.count(shape, at);
        if (count > Storage.MAX_ARRAY_LENGTH) {
            throw Fault.at(
                    at,
                    "a window holds at most " + Storage.MAX_ARRAY_LENGTH + " elements, not " + Arrays.toString(shape));
        }
        CallSignature call =
                link.call.begin(Operation.WINDOW, group.context(), 0).type(type);
        for (int size : shape) {
            call.addCommon(size);
        }
        Span span = group.trace(Operation.WINDOW, count * DTypes.bytes(type));
        try {
            SharedElements memory = link.transport.share(call, type, (int) count, at);
            SharedTensor window = new SharedTensor(group, memory, shape, ++link.windowsMade, at);
            group.owner.hold(window);
            return window;
        } finally {
            span.end();
        }
    }

    /** This rank's tensor. The view must not be changed. */
    public View local(@Nullable String at) {
        requireAlive(at);
        return local;
    }

    /** If the tensor is a view of this window, makes it stay valid after the window has ended. */
    void keepIfViewedBy(View tensor) {
        if (tensor.refersTo(local.storage(null))) {
            memory.keepLocal();
        }
    }

    public WindowReduction reduction() {
        return reduction;
    }

    public void put(int peer, int row, int rows, View source, @Nullable String at) {
        requireRows("put", peer, row, rows, source, at);
        write(peer, row * rowLength, 1, source, at);
    }

    public void get(int peer, int row, int rows, View target, @Nullable String at) {
        requireRows("get", peer, row, rows, target, at);
        read(peer, row * rowLength, 1, target, at);
    }

    /** Fails unless tiles can reach this region of the peer's window. */
    public void requireRegion(int peer, int row, int rows, int col, int cols, @Nullable String at) {
        requirePeer(peer, at);
        local.requireRegion(row, rows, col, cols, at);
    }

    /** Copies a matrix to a region that {@link #requireRegion} has passed. */
    public void putRegion(int peer, int row, int col, View source, @Nullable String at) {
        write(peer, row * rowLength + col, runs(source), source, at);
    }

    /** Fills a matrix from a region that {@link #requireRegion} has passed. */
    public void getRegion(int peer, int row, int col, View target, @Nullable String at) {
        read(peer, row * rowLength + col, runs(target), target, at);
    }

    public void load(TileBuffer into, int peer, int row, int rows, int col, int cols, @Nullable String at) {
        requireRegion(peer, row, rows, col, cols, at);
        local.requireLoadsAs(into.type(), at);
        Staging staging = lease();
        View region = staging.matrix(local.type(at), rows, cols, at);
        getRegion(peer, row, col, region, at);
        Load.matrix(into, region, 0, rows, 0, cols, at);
        into.detach(at);
        giveBack(staging);
    }

    public void store(int peer, int row, int col, TileBuffer tile, @Nullable String at) {
        requireRegion(peer, row, tile.rows, col, tile.cols, at);
        Staging staging = lease();
        View region = staging.matrix(local.type(at), tile.rows, tile.cols, at);
        local.requireStores(tile.type(), at);
        Store.matrix(region, 0, 0, tile, at);
        putRegion(peer, row, col, region, at);
        giveBack(staging);
    }

    /** Whole rows follow each other, and so are one run. */
    private int runs(View matrix) {
        return matrix.extent(1) == rowLength ? 1 : matrix.extent(0);
    }

    private void write(int peer, long start, int runs, View source, @Nullable String at) {
        Staging staging = lease();
        ElementRun elements = staging.readAs(local.type(at), source, false, at);
        Span span = Trace.transfer("put", peer, elements.bytes());
        try {
            if (elements.count() > 0) {
                memory.put(peer, start, rowLength, runs, elements, at);
            }
        } finally {
            span.end();
        }
        giveBack(staging);
    }

    private void read(int peer, long start, int runs, View target, @Nullable String at) {
        Staging staging = lease();
        ElementRun elements = staging.writeAs(local.type(at), target, at);
        Span span = Trace.transfer("get", peer, elements.bytes());
        try {
            if (elements.count() > 0) {
                memory.get(peer, start, rowLength, runs, elements, at);
            }
        } finally {
            span.end();
        }
        staging.writeBack(target, at);
        giveBack(staging);
    }

    private void requireRows(String name, int peer, int row, int rows, View tensor, @Nullable String at) {
        requirePeer(peer, at);
        local.requireRun(0, row, rows, at);
        refuseBlocks(tensor.type(at), at);
        if (!Parts.isRowsOf(tensor, rows, local, at)) {
            throw Fault.at(
                    at,
                    "window." + name + " has a tensor of shape " + Arrays.toString(tensor.shape(at)) + " for " + rows
                            + " rows of a window of shape " + Arrays.toString(local.shape(at)));
        }
    }

    private static void refuseBlocks(DType type, @Nullable String at) {
        if (DTypes.hasBlocks(type)) {
            throw Fault.at(
                    at,
                    "a window cannot take " + type
                            + ", since its elements are written one by one and a block shares one scale; use a collective, or convert with to(F32)");
        }
    }

    /** The blocks of a grid may use the window at once, so each use has scratch of its own. */
    private synchronized Staging lease() {
        return idleStagings.isEmpty() ? new Staging() : idleStagings.pop();
    }

    private synchronized void giveBack(Staging staging) {
        idleStagings.push(staging);
    }
}
