package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.KernelException;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Yielding;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** How the rank's thread passes the time between polls of MPI, and when it gives up. */
final class Waiting {
    /** The peer of a wait that any rank can end. */
    static final int ANYONE = -1;

    private static final int SPINS = 256;

    /** Where each rank has a core, it polls without a break for this long, as MPI's own waits do. */
    private static final long SPIN_NANOS =
            Launcher.of(System.getenv()).isCrowded() ? 0 : TimeUnit.MILLISECONDS.toNanos(1);

    private static final long YIELD_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long LONGEST_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** A nap is this small a share of the time waited so far, so that it delays the end of the wait but little. */
    private static final int NAP_SHARE = 128;

    /** The time that a sign of life may take beyond the timeout, since its sender looks only now and then. */
    private static final long ANSWER_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Service service;
    private final SignsOfLife signsOfLife;
    private final int rank;
    private final DeadlockProbes probes;
    private final Yielding yielding = new Yielding();
    private long started;
    private long waited;
    private @Nullable String breakdown;

    Waiting(Service service, SignsOfLife signsOfLife, int rank) {
        this.service = service;
        this.signsOfLife = signsOfLife;
        this.rank = rank;
        probes = new DeadlockProbes(service.mpi, rank);
    }

    void await(Request request, CallSignature call, @Nullable String at) {
        for (int tries = 0; !request.isDone(); ) {
            tries = pause(tries, request.peer(), call, at);
        }
    }

    /** Returns the next value of {@code tries}, which is 0 at the start of a wait and after any progress. */
    int pause(int tries, int peer, CallSignature call, @Nullable String at) {
        if (tries < SPINS) {
            waited = 0;
            return tries + 1;
        }
        if (tries == SPINS) {
            started = System.nanoTime();
            probes.beginWait();
            signsOfLife.beginWait();
        }
        waited = System.nanoTime() - started;
        if (waited >= SPIN_NANOS && (waited >= YIELD_NANOS || !yielding.tryYield())) {
            requireHope(peer, call, at);
            LockSupport.parkNanos(Math.clamp(waited / NAP_SHARE, 1, LONGEST_NAP_NANOS));
        }
        return SPINS + 1;
    }

    /** How long the current wait has lasted, as of its last pause. */
    long waitedNanos() {
        return waited;
    }

    /** The failure to throw. Messages may be in flight, so from now on every call fails, and the job will abort. */
    KernelException breakDown(String problem, @Nullable String at) {
        if (breakdown == null) {
            breakdown = problem;
            service.stopPolling();
        }
        return Failures.collective(at, problem);
    }

    void requireIntact(@Nullable String at) {
        if (breakdown != null) {
            throw Failures.collective(at, breakdown);
        }
    }

    void discardProbes() {
        probes.discard();
    }

    private void requireAlive(int peer, CallSignature call, @Nullable String at) {
        if (signsOfLife.silenceNanos(peer) > service.timeout().toNanos() + ANSWER_NANOS) {
            String end = call.operation() == Operation.RETURNED ? "the end of the run" : "the end of the process";
            throw breakDown(
                    Failures.timeout(rank, end, peer, service.timeout()) + "; rank " + peer + " is frozen or idle", at);
        }
    }

    private void requireHope(int peer, CallSignature call, @Nullable String at) {
        if (call.operation() == Operation.EXITED || call.operation() == Operation.RETURNED) {
            // Like a thread world's run, these wait for as long as another rank has work of its own.
            requireAlive(peer, call, at);
            return;
        }
        signsOfLife.noteWait();
        if (Thread.currentThread().isInterrupted()) {
            throw breakDown("rank " + rank + " was interrupted in " + call, at);
        }
        if (waited > service.timeout().toNanos()) {
            throw breakDown(Failures.timeout(rank, call, peer, service.timeout()), at);
        }
        String cycle = peer == ANYONE ? null : probes.findCycle(waited, peer, call);
        if (cycle != null) {
            throw breakDown("no rank can go on, because they made different calls:" + cycle, at);
        }
    }
}
