package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.SharedElements;
import org.jspecify.annotations.Nullable;

/** A window's elements, reached with one-sided calls through a native buffer, which is flushed whenever it is full. */
final class MpiSharedElements implements SharedElements {
    private final WindowMemory memory;
    private final ElementRun local;
    private final ElementRun buffer;

    MpiSharedElements(WindowMemory memory, DType type, int count) {
        this.memory = memory;
        local = new ElementRun().set(memory.asTensor(type), 0, count);
        buffer = new ElementRun()
                .set(type, memory.endpoint.windowChunk, 0, memory.endpoint.chunkBytes / DTypes.bytes(type));
    }

    @Override
    public ElementRun local() {
        return local;
    }

    @Override
    public void put(int peer, long start, long stride, int runs, ElementRun source, @Nullable String at) {
        if (peer == memory.transport.position) {
            source.scatterTo(local, start, stride, runs);
        } else {
            move(true, peer, start, stride, source.count() / runs, source);
        }
    }

    @Override
    public void get(int peer, long start, long stride, int runs, ElementRun target, @Nullable String at) {
        if (peer == memory.transport.position) {
            target.gatherFrom(local, start, stride, runs);
        } else {
            move(false, peer, start, stride, target.count() / runs, target);
        }
    }

    @Override
    public void keepLocal() {
        memory.keepTensor();
    }

    @Override
    public void release(CallSignature call, @Nullable String at) {
        memory.release(call, at);
    }

    private void move(boolean putting, int peer, long start, long stride, long runLength, ElementRun elements) {
        memory.lock(putting ? "window.put" : "window.get", peer);
        try {
            for (long first = 0; first < elements.count(); first += buffer.count()) {
                long length = Math.min(buffer.count(), elements.count() - first);
                if (putting) {
                    elements.copyTo(first, buffer, 0, length);
                }
                for (long done = 0; done < length; ) {
                    long index = first + done;
                    long part = Math.min(length - done, runLength - index % runLength);
                    start(putting, peer, start + index / runLength * stride + index % runLength, done, part);
                    done += part;
                }
                memory.flush(peer);
                if (!putting) {
                    buffer.copyTo(0, elements, first, length);
                }
            }
        } finally {
            memory.unlock();
        }
    }

    private void start(boolean putting, int peer, long remote, long buffered, long count) {
        int size = DTypes.bytes(local.type());
        if (putting) {
            memory.endpoint.mpi.put(buffer.address(buffered), (int) count * size, memory.window, peer, remote * size);
        } else {
            memory.endpoint.mpi.get(buffer.address(buffered), (int) count * size, memory.window, peer, remote * size);
        }
    }
}
