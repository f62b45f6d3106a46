package io.tilewright.collective;

import io.tilewright.Kernels;
import io.tilewright.Range;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.plain.KernelFrames;
import io.tilewright.internal.ranks.algorithms.ShardTransfers;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;

/** A stream in ordinary code and in the plain Java run of a kernel. It keeps one step in flight, as compiled code does. */
final class ShardIterator implements Iterator<Shard> {
    private final ShardTransfers transfers;
    private final Transfer transfer;
    private final int steps;
    private int step;
    private boolean closed;

    ShardIterator(ShardTransfers transfers, Transfer transfer) {
        this.transfers = transfers;
        this.transfer = transfer;
        steps = transfers.steps();
        // From here, a collective inside the loop looks just like one after a break. Only a kernel cannot have a break.
        if (KernelFrames.HOST.outermost().isEmpty()) {
            transfers.markUnfinished();
        }
        if (transfer == Transfer.BROADCAST) {
            transfers.startBroadcast(0, null);
        }
    }

    @Override
    public boolean hasNext() {
        if (step == steps && !closed) {
            closed = true;
            transfers.close(null);
        }
        return step < steps;
    }

    @Override
    public Shard next() {
        if (!hasNext()) {
            throw new NoSuchElementException("the stream has brought all " + steps + " shards");
        }
        View shard = new View();
        switch (transfer) {
            case BROADCAST -> transfers.startBroadcast(step + 1, null);
            case PERMUTE -> transfers.startPermute(step + 1, null);
        }
        transfers.await(shard, step, null);
        int start = transfers.rowsStart(step);
        Range rows = Kernels.range(start, start + transfers.rowsSize(step));
        return new Shard(Objects.requireNonNull(Tensors.of(shard)), rows, transfers.owner(step++));
    }
}
