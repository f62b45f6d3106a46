package io.tilewright.collective;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.ranks.algorithms.Rank;
import io.tilewright.internal.ranks.transport.Cluster;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.mpi.MpiCluster;
import io.tilewright.internal.ranks.transport.threads.ThreadCluster;
import io.tilewright.internal.trace.Trace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ranks that run one program: threads of this JVM, or the processes of an MPI job.
 *
 * {@snippet :
 * try (World world = World.auto(4)) {
 *   world.timeout(Duration.ofSeconds(30)).run(comm -> CompiledMlp.forward(comm, x, w1, w2, y));
 * }
 * }
 */
public final class World implements AutoCloseable {
    /** A longer timeout would not fit a long of nanoseconds. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(100 * 365);

    /** What every rank does in {@link #run}. */
    @FunctionalInterface
    public interface Body {
        /** Runs one rank; {@code comm} holds all ranks of the world. */
        void run(Communicator comm) throws Exception;
    }

    /** What every rank does in {@link #call}. */
    @FunctionalInterface
    public interface Task<T extends @Nullable Object> {
        /** Runs one rank and returns its result; {@code comm} holds all ranks of the world. */
        T call(Communicator comm) throws Exception;
    }

    private final Cluster cluster;
    private volatile Duration timeout = Duration.ofMinutes(5);
    private volatile boolean closed;

    private World(Cluster cluster) {
        this.cluster = cluster;
    }

    /** A world of 1 to 256 ranks, each a thread of this JVM. */
    public static World threads(int ranks) {
        return new World(new ThreadCluster(ranks));
    }

    /** The world of the MPI job that started this process, which is one rank of it. The MPI library is chosen by the launcher, or by the system property {@code tilewright.mpi.library}. */
    public static World mpi() {
        return new World(MpiCluster.get());
    }

    /** {@link #mpi()} if an MPI launcher started this process, whose job must then have that many ranks; else {@link #threads}. */
    public static World auto(int ranks) {
        World world = MpiCluster.isLaunched() ? mpi() : threads(ranks);
        int size = world.cluster.size();
        if (size != ranks) {
            throw Failures.collective(
                    null,
                    "World.auto(" + ranks + ") is in an MPI job of size " + size + "; start it with mpirun -n "
                            + ranks);
        }
        return world;
    }

    /** Sets how long, in later runs, each wait on another rank may take, and returns this world. The default is 5 minutes. */
    public World timeout(Duration limit) {
        if (limit == null || !limit.isPositive()) {
            throw Fault.at(null, "the timeout must be positive, but is " + limit);
        }
        timeout = limit.compareTo(LONGEST_TIMEOUT) > 0 ? LONGEST_TIMEOUT : limit;
        return this;
    }

    /**
     * Runs the body on every rank, and returns when all have ended. When a rank fails, the waiting ranks are woken and the rest are interrupted. A thread world can then run again; an MPI job is aborted.
     *
     * @throws CollectiveException if a rank fails, with that failure as its cause
     */
    public void run(Body body) {
        if (body == null) {
            throw Fault.at(null, "argument 'body' is null");
        }
        call(comm -> {
            body.run(comm);
            return true;
        });
    }

    /** Like {@link #run}, and returns the results of this process's ranks in rank order: all of them on threads, and one under MPI. */
    public <T extends @Nullable Object> List<T> call(Task<T> task) {
        required(task, "task");
        Ranges.require(!closed, "the world is closed", null);
        Settings.requireValid();
        Trace.requireValid();
        Cluster.Task<T> rank = endpoint -> Rank.<T>run(endpoint, world -> task.call(new Communicator(world)));
        return Collections.unmodifiableList(cluster.run(rank, timeout));
    }

    /** Refuses further runs. MPI itself ends with the process, so another world may follow this one. */
    @Override
    public void close() {
        closed = true;
    }
}
