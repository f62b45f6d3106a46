package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one member shows its call to the others. Meetings use the two halves in turn: nobody passes a meeting before
 * all have arrived, so a half is never rewritten while it is still being read.
 *
 * <p>A half holds the meeting's number, the size of the carried elements, the call and those elements, in that order,
 * so that a small collective crosses between cores as one cache line.
 */
final class Mailbox {
    private static final VarHandle NUMBER = ValueLayout.JAVA_LONG.varHandle();

    /** Two cache lines, as processors fetch them in pairs. */
    private static final int LINE = 128;

    private static final int FINISHED = 0;
    private static final int CARRIED_COUNT = Long.BYTES;
    private static final int CALL = CARRIED_COUNT + Integer.BYTES;
    private static final int NOT_CARRIED = -1;

    private final MemorySegment memory;
    private final long halfBytes;
    private final int carriedBytes;
    private final @Nullable Object[] exposed = new Object[2];

    private Mailbox(MemorySegment memory, long halfBytes, int carriedBytes) {
        this.memory = memory;
        this.halfBytes = halfBytes;
        this.carriedBytes = carriedBytes;
    }

    static Mailbox[] of(int members, int carriedBytes) {
        long halfBytes = Math.ceilDiv(CALL + CallSignature.MAX_BYTES + Long.BYTES + carriedBytes, LINE) * (long) LINE;
        Arena arena = Arena.ofAuto();
        Mailbox[] mailboxes = new Mailbox[members];
        Arrays.setAll(mailboxes, _ -> new Mailbox(arena.allocate(LINE + 2 * halfBytes, LINE), halfBytes, carriedBytes));
        return mailboxes;
    }

    /** Owner only. A source that is too large to be carried is exposed instead. */
    void post(long meeting, CallSignature call, ElementRun source) {
        long half = half(meeting);
        boolean carried = source.bytes() <= carriedBytes;
        if (carried) {
            source.copyTo(0, memory, payload(half, call), source.count());
        } else {
            expose(meeting, source);
        }
        memory.set(ValueLayout.JAVA_INT, half + CARRIED_COUNT, carried ? (int) source.count() : NOT_CARRIED);
        call.write(memory, half + CALL);
        NUMBER.setVolatile(memory, half, meeting);
    }

    /** Owner only, before it posts. */
    @SuppressWarnings("ReferenceEquality") // Storing it again would take its cache line from the readers.
    void expose(long meeting, Object object) {
        if (exposed[(int) meeting & 1] != object) {
            exposed[(int) meeting & 1] = object;
        }
    }

    Object exposed(long meeting) {
        return Objects.requireNonNull(exposed[(int) meeting & 1]);
    }

    boolean hasPosted(long meeting) {
        return (long) NUMBER.getVolatile(memory, half(meeting)) == meeting;
    }

    void readCall(long meeting, CallSignature into) {
        into.read(memory, half(meeting) + CALL);
    }

    boolean isCarried(long meeting) {
        return memory.get(ValueLayout.JAVA_INT, half(meeting) + CARRIED_COUNT) != NOT_CARRIED;
    }

    /** Makes {@code into} a run of the source that was posted with {@code call}. */
    void source(long meeting, CallSignature call, DType type, long start, long count, ElementRun into) {
        if (isCarried(meeting)) {
            into.set(type, memory, payload(half(meeting), call) + DTypes.bytes(type, start), count);
        } else {
            into.set((ElementRun) exposed(meeting), start, count);
        }
    }

    /** Owner only: says that it no longer touches the others' sources. */
    void finish(long meeting) {
        NUMBER.setVolatile(memory, (long) FINISHED, meeting);
    }

    boolean hasFinished(long meeting) {
        return (long) NUMBER.getVolatile(memory, (long) FINISHED) >= meeting;
    }

    private long half(long meeting) {
        return LINE + (meeting & 1) * halfBytes;
    }

    private static long payload(long half, CallSignature call) {
        return (half + CALL + call.bytes() + Long.BYTES - 1) & -Long.BYTES;
    }
}
