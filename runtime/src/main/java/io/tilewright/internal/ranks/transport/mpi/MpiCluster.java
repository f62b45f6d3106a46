package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.platform.LaunchedRank;
import io.tilewright.internal.ranks.transport.Cluster;
import io.tilewright.internal.ranks.transport.Failures;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * This process as one rank of an MPI job. MPI starts once in a process and ends with it, so there is one instance,
 * which any number of worlds use in turn. A failure ends the job, since MPI cannot cancel what is in flight.
 */
public final class MpiCluster implements Cluster {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);

    private static @Nullable MpiCluster instance;
    private static @Nullable String startFailure;

    private final MpiEndpoint endpoint;
    private final Service service;
    private final AtomicBoolean running = new AtomicBoolean();

    private MpiCluster(Service service) {
        this.service = service;
        endpoint = new MpiEndpoint(service);
    }

    public static boolean isLaunched() {
        return Launcher.of(System.getenv()).kind() != Launcher.Kind.NONE;
    }

    public static synchronized MpiCluster get() {
        if (startFailure != null) {
            throw Fault.at(null, startFailure);
        }
        if (instance == null) {
            Launcher launcher = Launcher.of(System.getenv());
            Library library = Library.load(launcher);
            try {
                instance = start(launcher, library);
            } catch (KernelException fault) {
                // MPI cannot be initialized twice.
                startFailure = Fault.problem(fault);
                throw fault;
            }
        }
        return instance;
    }

    private static MpiCluster start(Launcher launcher, Library library) {
        Service service = Service.start(new Mpi(library), START_LIMIT);
        MpiCluster cluster = new MpiCluster(service);
        Runtime.getRuntime().addShutdownHook(new Thread(cluster::exit, "tilewright-mpi-exit"));
        if (launcher.size() > 0 && launcher.size() != cluster.size()) {
            throw library.doesNotMatch(launcher, "it sees " + cluster.size() + " of the " + launcher.size() + " ranks");
        }
        if (launcher.rank() != LaunchedRank.NONE && launcher.rank() != cluster.endpoint.rank()) {
            throw library.doesNotMatch(
                    launcher,
                    "it takes rank " + launcher.rank() + " for rank " + cluster.endpoint.rank() + " of "
                            + cluster.size());
        }
        Cluster.requireSize(cluster.size());
        if (launcher.kind() == Launcher.Kind.HYDRA) {
            service.deathNotice.post(cluster.endpoint.rank());
        }
        if (cluster.size() > 1) {
            cluster.endpoint.shareMemory();
        }
        return cluster;
    }

    @Override
    public int size() {
        return endpoint.size();
    }

    @Override
    public <T extends @Nullable Object> List<T> run(Task<T> task, Duration timeout) {
        if (!running.compareAndSet(false, true)) {
            throw Fault.at(null, "an MPI process is one rank, so it cannot start a run while another is under way");
        }
        try {
            endpoint.begin(timeout);
            T result = task.run(endpoint);
            endpoint.end();
            return Collections.singletonList(result);
        } catch (Throwable failure) {
            throw service.abort(Failures.failed(endpoint.rank(), failure), failure);
        } finally {
            running.set(false);
        }
    }

    /** MPI_Finalize would hang while any rank still expects this one, so all must first agree that they are exiting. */
    private void exit() {
        if (!running.compareAndSet(false, true)) {
            service.halt(
                    "the process of rank " + endpoint.rank() + " was ended during a run, by System.exit or a signal");
        }
        try {
            endpoint.exit();
        } catch (KernelException fault) {
            throw service.abort("rank " + endpoint.rank() + " is exiting too early: " + Fault.problem(fault), null);
        }
        service.finish();
    }
}
