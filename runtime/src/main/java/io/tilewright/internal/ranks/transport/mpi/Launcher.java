package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.platform.LaunchedRank;
import io.tilewright.internal.platform.Settings;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the environment says about the program that started this process.
 *
 * @param rank this process's, or {@link LaunchedRank#NONE} where the launcher does not say
 * @param size the job's size, or 0 likewise
 * @param localSize the ranks on this machine, or 0 likewise
 */
record Launcher(Kind kind, int rank, int size, int localSize) {
    /** The launchers, each with the libraries that may match it, in the order they are tried. */
    enum Kind {
        OPEN_MPI(
                "Open MPI's mpirun",
                "install Open MPI (Debian: openmpi-bin)",
                "libmpi.so.40 libmpi.so.80 libmpi.40.dylib libmpi.so libmpi.dylib"),
        HYDRA(
                "MPICH's mpirun",
                "install MPICH (Debian: mpich)",
                "libmpich.so.12 libmpi.so.12 libmpi_abi.so.1 libmpi.12.dylib"),
        PMI("a PMI launcher", "install MPICH or Open MPI", "libmpich.so.12 libmpi.so.12 libmpi_abi.so.1 libmpi.so.40"),
        PMIX(
                "a PMIx launcher",
                "install Open MPI or MPICH",
                "libmpi.so.40 libmpich.so.12 libmpi.so.12 libmpi_abi.so.1"),
        NONE("no launcher", "start the program with mpirun", "");

        final String label;
        final String remedy;
        private final String libraries;

        Kind(String label, String remedy, String libraries) {
            this.label = label;
            this.remedy = remedy;
            this.libraries = libraries;
        }

        List<String> libraries() {
            return List.of(libraries.split(" ", -1));
        }
    }

    static Launcher of(Map<String, String> environment) {
        int rank = LaunchedRank.of(environment);
        int size = number(environment, "OMPI_COMM_WORLD_SIZE");
        if (size > 0) {
            return new Launcher(Kind.OPEN_MPI, rank, size, number(environment, "OMPI_COMM_WORLD_LOCAL_SIZE"));
        }
        size = number(environment, "PMI_SIZE");
        if (size > 0 || environment.containsKey("PMI_PORT")) {
            int localSize = number(environment, "MPI_LOCALNRANKS");
            return new Launcher(localSize > 0 ? Kind.HYDRA : Kind.PMI, rank, size, localSize);
        }
        if (environment.containsKey("PMIX_RANK")) {
            return new Launcher(Kind.PMIX, rank, number(environment, "SLURM_STEP_NUM_TASKS"), 0);
        }
        return new Launcher(Kind.NONE, LaunchedRank.NONE, 0, 0);
    }

    /**
     * What to load, in order. The loader tries every folder for one name before the next name, so on its own it would
     * prefer the system's library to one of another name in the user's folders.
     */
    List<String> libraries(@Nullable String libraryPath) {
        Stream<String> inUsersFolders = Stream.of(
                        Objects.requireNonNullElse(libraryPath, "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> kind.libraries().stream()
                        // Any MPI may have a name without a version.
                        .filter(name -> name.matches(".*\\d.*"))
                        .map(name -> new File(folder, name)))
                .filter(File::exists)
                .map(File::getPath);
        return Stream.concat(inUsersFolders, kind.libraries().stream()).toList();
    }

    boolean onOneMachine() {
        return size > 0 && localSize == size;
    }

    /** Whether this machine is known to have more ranks than this process has processors. */
    boolean isCrowded() {
        return localSize > Settings.PROCESSORS;
    }

    private static int number(Map<String, String> environment, String variable) {
        String value = environment.getOrDefault(variable, "");
        return value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
    }
}
