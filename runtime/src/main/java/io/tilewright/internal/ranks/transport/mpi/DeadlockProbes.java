package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.ranks.transport.CallSignature;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds ranks that wait for each other in a circle, such as two that both send. A rank that has waited a while sends a
 * probe to the rank it waits for, which adds a line and passes it on if it is waiting too.
 *
 * <p>One probe that comes home may have raced with the messages that end those waits. So a second is sent later, and
 * must pass through the very same waits, which each line numbers.
 */
final class DeadlockProbes {
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final int CAPACITY = 128 << 10;

    /** A probe is its origin, the time it left there, and its lines. */
    private static final int ORIGIN = 0;

    private static final int DEPARTURE = Long.BYTES;
    private static final int LINES = 2 * Long.BYTES;

    private final Mpi mpi;
    private final int rank;
    private final MemorySegment inbox = Peer.allocate(CAPACITY);
    private final MemorySegment outbox = Peer.allocate(CAPACITY);
    private @Nullable Request sending;
    private long wait;
    private long nextProbeAfter;
    private String firstLap = "";
    private long firstLapEnd;

    DeadlockProbes(Mpi mpi, int rank) {
        this.mpi = mpi;
        this.rank = rank;
    }

    void beginWait() {
        wait++;
        nextProbeAfter = PATIENCE_NANOS;
    }

    /** A line for each rank of a circle that this rank has now proved, or null. */
    @Nullable
    String findCycle(long waited, int peer, CallSignature call) {
        if (waited < PATIENCE_NANOS) {
            return null;
        }
        if (mpi.hasMessage(mpi.anySource(), Tags.PROBE)) {
            receive();
            int origin = inbox.get(ValueLayout.JAVA_INT, ORIGIN);
            long departure = inbox.get(ValueLayout.JAVA_LONG, DEPARTURE);
            String lines = inbox.getString(LINES);
            if (origin == rank) {
                return cameHome(lines, departure, waited, line(peer, call));
            }
            // Only the lowest rank of a circle need hear back.
            if (origin < rank && !lines.contains("\n  rank " + rank + ":")) {
                send(peer, origin, departure, lines + line(peer, call));
            }
        } else if (waited >= nextProbeAfter) {
            // A rank that is merely late must not find a pile of them.
            nextProbeAfter = waited + Math.max(PATIENCE_NANOS, waited / 8);
            send(peer, rank, System.nanoTime(), line(peer, call));
        }
        return null;
    }

    /** Some libraries complain of unread messages at the end. */
    void discard() {
        while (mpi.hasMessage(mpi.anySource(), Tags.PROBE)) {
            receive();
        }
    }

    private @Nullable String cameHome(String lines, long departure, long waited, String ownLine) {
        if (!lines.startsWith(ownLine)) {
            return null;
        }
        if (!lines.equals(firstLap)) {
            firstLap = lines;
            firstLapEnd = System.nanoTime();
            nextProbeAfter = waited + PATIENCE_NANOS;
            return null;
        }
        return departure - firstLapEnd > PATIENCE_NANOS / 2 ? lines.replaceAll(" #\\d+", "") : null;
    }

    private String line(int peer, CallSignature call) {
        return "\n  rank " + rank + ": #" + wait + " waits in " + call + " for rank " + peer;
    }

    private void receive() {
        mpi.receiveNow(inbox.address(), CAPACITY, mpi.anySource(), Tags.PROBE);
    }

    /** A probe that cannot be sent now is dropped, as its origin will send another. */
    private void send(int peer, int origin, long departure, String lines) {
        int bytes = LINES + lines.length() + 1;
        if (bytes <= CAPACITY && (sending == null || sending.isDone())) {
            outbox.set(ValueLayout.JAVA_INT, ORIGIN, origin);
            outbox.set(ValueLayout.JAVA_LONG, DEPARTURE, departure);
            outbox.setString(LINES, lines);
            sending = new Request(mpi, peer);
            sending.send(outbox.address(), bytes, Tags.PROBE);
        }
    }
}
