package io.tilewright.sample;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.World;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many ranks a command runs on. */
final class RanksOption {
    /** An MPI launcher sets one of these. */
    private static final List<String> LAUNCHER_VARIABLES =
            List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMI_PORT", "PMIX_RANK");

    @Option(
            names = "--ranks",
            paramLabel = "N",
            converter = Positive.class,
            description = "Shard the work over N ranks: threads, or under mpirun its processes (the default there).")
    @Nullable
    Integer ranks;

    int orElse(int threadRanks) {
        if (ranks != null) {
            return ranks;
        }
        if (LAUNCHER_VARIABLES.stream().noneMatch(System.getenv()::containsKey)) {
            return threadRanks;
        }
        // Not every launcher tells the size of the job, but MPI does.
        try (World world = World.mpi()) {
            return world.call(Communicator::size).getFirst();
        }
    }
}
