package io.tilewright.collective;

import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.launch.Frame;
import io.tilewright.internal.launch.Launch;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.builtins.ShardStream;
import io.tilewright.internal.ranks.builtins.Signals;
import io.tilewright.internal.ranks.builtins.Streams;
import io.tilewright.internal.ranks.builtins.WindowReductions;
import io.tilewright.internal.ranks.builtins.Windows;
import io.tilewright.internal.tile.TileBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/** A host kernel written by hand with the built-ins, in the order that the compiler calls them. */
final class BuiltInKernel extends Frame {
    private static final String AT = "Kernel.java:1";

    private final View view = view();
    private final TileBuffer tile = floatTile();

    private BuiltInKernel(Frame parent) {
        super(parent);
    }

    static void check(Communicator comm) {
        try (Launch launch = Launch.open("BuiltInKernel")) {
            BuiltInKernel kernel = new BuiltInKernel(launch);
            kernel.streamWithSkippedSteps(comm, Transfer.BROADCAST);
            kernel.streamWithSkippedSteps(comm, Transfer.PERMUTE);
            kernel.windows(comm);
            launch.succeeded();
        }
    }

    /** Leaves the stream open, as a kernel that fails inside the loop does. */
    static void inStream(Communicator comm, Transfer transfer, Consumer<ShardStream> body) {
        try (Launch launch = Launch.open("BuiltInKernel")) {
            BuiltInKernel kernel = new BuiltInKernel(launch);
            body.accept(Streams.open(kernel, comm, Tensors.view(Tensor.zeros(1)), 0, comm.size(), transfer, AT));
        }
    }

    private void streamWithSkippedSteps(Communicator comm, Transfer transfer) {
        Tensor shard = Tensor.zeros(1, 9000);
        shard.fill(comm.rank());
        ShardStream stream = Streams.open(this, comm, Tensors.view(shard), 10, comm.size(), transfer, AT);
        if (transfer == Transfer.BROADCAST) {
            Streams.startBroadcast(stream, 0, AT);
        }
        for (int step = 0; step < Streams.steps(stream); step++) {
            if (transfer == Transfer.BROADCAST) {
                Streams.startBroadcast(stream, step + 1, AT);
            } else {
                Streams.startPermute(stream, step + 1, AT);
            }
            assertEquals(10 + Streams.owner(stream, step), Streams.rowsStart(stream, step));
            if ((step + comm.rank()) % 2 == 0) {
                Streams.await(view, stream, step, AT);
                assertEquals(Streams.owner(stream, step), view.get(0, 8999, AT));
            }
        }
        Streams.close(stream, AT);
    }

    /** Rank 0 uses the host built-in in the same round in which the others use the pieces. */
    private void windows(Communicator comm) {
        int mark = Windows.mark(this);
        Window window = Windows.create(this, comm, DType.BF16, shape(3, 5), AT);
        Signal signal = Signals.create(this, comm, comm.size(), AT);
        int next = (comm.rank() + 1) % comm.size();
        tile.allocate(2, 3, AT);
        tile.fill(comm.rank() + 1);
        Windows.store(window, next, 1, 2, tile, AT);
        if (comm.rank() == 0) {
            Windows.allReduce(window, signal, ReduceOp.MAX, AT);
        } else {
            WindowReductions.begin(window, signal, ReduceOp.MAX, AT);
            handshake(signal);
            for (int peer = 0; peer < comm.size(); peer++) {
                WindowReductions.loadAndFold(window, peer, AT);
            }
            WindowReductions.commit(window, AT);
            handshake(signal);
        }
        Windows.load(tile, window, next, 2, 1, 1, 2, AT);
        assertArrayEquals(
                new float[] {0, comm.size()}, Arrays.copyOfRange((float[]) tile.data, tile.offset, tile.offset + 2));
        Tensor returned = window.local().select(0, 2);
        Windows.keep(Tensors.view(returned));
        Windows.release(this, mark, AT);
        assertEquals(comm.size(), returned.get(4));
        contains(assertThrows(KernelException.class, window::local).getMessage(), "after the kernel");
    }

    private static void handshake(Signal signal) {
        for (int peer = 0; peer < signal.size(); peer++) {
            Signals.post(signal, peer, signal.rank(), 1, AT);
        }
        for (int peer = 0; peer < signal.size(); peer++) {
            Signals.take(signal, peer, 1, AT);
        }
    }
}
