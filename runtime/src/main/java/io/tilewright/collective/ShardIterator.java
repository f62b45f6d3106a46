package io.tilewright.collective;

import io.tilewright.Kernels;
import io.tilewright.Range;
import io.tilewright.annotations.HostKernel;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.ShardTransfers;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** A stream in ordinary code and in the plain Java run of a kernel. It keeps one step in flight, as compiled code does. */
final class ShardIterator implements Iterator<Shard> {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final ClassValue<Set<String>> HOST_KERNELS = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            return hostKernelsOf(type);
        }
    };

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
        if (!isCalledUnderHostKernel()) {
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

    private static boolean isCalledUnderHostKernel() {
        return WALKER.walk(frames -> frames.anyMatch(
                frame -> HOST_KERNELS.get(frame.getDeclaringClass()).contains(frame.getMethodName())));
    }

    private static Set<String> hostKernelsOf(Class<?> type) {
        try {
            return type.getClassLoader() == null
                    ? Set.of()
                    : Arrays.stream(type.getDeclaredMethods())
                            .filter(method -> method.isAnnotationPresent(HostKernel.class))
                            .map(method -> method.getName())
                            .collect(Collectors.toUnmodifiableSet());
        } catch (LinkageError namesAMissingClass) {
            return Set.of();
        }
    }
}
