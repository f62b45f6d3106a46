package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.platform.Settings;
import java.util.List;
import java.util.Map;

/**
 * What the environment says about the program that started this process.
 *
 * @param size the job's size, or 0 where the launcher does not say
 * @param localSize the ranks on this machine, or 0 likewise
 */
record Launcher(Kind kind, int size, int localSize) {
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
        PMI("a PMI launcher", "install MPICH", "libmpich.so.12 libmpi.so.12 libmpi_abi.so.1"),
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
        int size = number(environment, "OMPI_COMM_WORLD_SIZE");
        if (size > 0) {
            return new Launcher(Kind.OPEN_MPI, size, number(environment, "OMPI_COMM_WORLD_LOCAL_SIZE"));
        }
        size = number(environment, "PMI_SIZE");
        if (size > 0 || environment.containsKey("PMI_PORT")) {
            int localSize = number(environment, "MPI_LOCALNRANKS");
            return new Launcher(localSize > 0 ? Kind.HYDRA : Kind.PMI, size, localSize);
        }
        if (environment.containsKey("PMIX_RANK")) {
            return new Launcher(Kind.PMIX, number(environment, "SLURM_STEP_NUM_TASKS"), 0);
        }
        return new Launcher(Kind.NONE, 0, 0);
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
