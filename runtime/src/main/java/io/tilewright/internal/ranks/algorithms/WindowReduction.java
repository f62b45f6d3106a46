package io.tilewright.internal.ranks.algorithms;

import io.tilewright.KernelException;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The all-reduce of a window, whole and in the pieces from which the compiler builds it. Between two handshakes, each
 * rank folds its share of every window and writes the result to all; nobody else touches that share meanwhile.
 *
 * <p>In a handshake each rank adds 1 to its slot on every peer, and takes 1 from each of its own slots. A rank that
 * runs ahead merely adds early, so the signal is never reset.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals pass only between ranks that run the same build.
public final class WindowReduction {
    private static final ReduceOp[] REDUCTIONS = ReduceOp.values();

    private final SharedTensor window;
    private final long number;
    private final Accumulator accumulator = new Accumulator();
    private final GrowingBuffer scratch = GrowingBuffer.onHeap();
    private final ElementRun elements = new ElementRun();
    private @Nullable SharedSignal signal;
    private long note;
    private long shareStart;
    private int shareCount;

    WindowReduction(SharedTensor window, long number) {
        this.window = window;
        this.number = number;
    }

    public void run(SharedSignal with, ReduceOp reduction, @Nullable String at) {
        begin(with, reduction, at);
        Span span = Trace.collective(
                "window.allReduce",
                window.rank(),
                window.size(),
                window.memory.local().bytes());
        try {
            handshake(with, at);
            for (int peer = 0; peer < window.size(); peer++) {
                loadAndFold(peer, at);
            }
            commit(at);
            handshake(with, at);
        } finally {
            span.end();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    public void begin(SharedSignal with, ReduceOp reduction, @Nullable String at) {
        window.requireAlive(at);
        with.requireAlive(at);
        window.group.enter(Operation.ALL_REDUCE, at);
        if (with.group.roster != window.group.roster) {
            throw Fault.at(
                    at,
                    "window.allReduce needs a signal of the window's communicator (" + window.group
                            + "), not of another one (" + with.group + ")");
        }
        if (with.slots() < window.size()) {
            throw Fault.at(
                    at,
                    "window.allReduce needs a signal with a slot for each of " + window.size()
                            + " ranks, but it has only " + with.slots());
        }
        ElementRun local = window.memory.local();
        Reductions.requireMeaning(reduction, local.type(), at);
        signal = with;
        note = number * REDUCTIONS.length + reduction.ordinal();
        with.leaveNote(note, at);
        shareStart = Parts.start(local.count(), window.rank(), window.size());
        shareCount = (int) Parts.size(local.count(), window.rank(), window.size());
        accumulator.begin(local.type(), reduction, shareCount);
    }

    public void loadAndFold(int peer, @Nullable String at) {
        if (Objects.requireNonNull(signal).noteOf(peer, at) != note) {
            throw mismatch(signal, at);
        }
        elements.set(scratch.take(window.memory.local().type(), shareCount, at), 0, shareCount);
        if (shareCount > 0) {
            window.memory.get(peer, shareStart, 0, 1, elements, at);
        }
        accumulator.add(elements, 0, at);
    }

    public void commit(@Nullable String at) {
        accumulator.finish(elements, at);
        for (int peer = 0; shareCount > 0 && peer < window.size(); peer++) {
            window.memory.put(peer, shareStart, 0, 1, elements, at);
        }
    }

    private void handshake(SharedSignal with, @Nullable String at) {
        for (int peer = 0; peer < window.size(); peer++) {
            with.post(peer, window.rank(), 1, at);
        }
        for (int peer = 0; peer < window.size(); peer++) {
            with.take(peer, 1, at);
        }
    }

    private KernelException mismatch(SharedSignal with, @Nullable String at) {
        StringBuilder text = new StringBuilder("the ranks made different calls:");
        for (int peer = 0; peer < window.size(); peer++) {
            long theirs = with.noteOf(peer, at);
            text.append("\n  rank " + window.group.member(peer) + ": ")
                    .append(
                            theirs == 0
                                    ? "another use of the signal"
                                    : "allReduce(" + REDUCTIONS[(int) (theirs % REDUCTIONS.length)]
                                            + ") of window number " + theirs / REDUCTIONS.length);
        }
        return Failures.collective(at, text.toString());
    }
}
