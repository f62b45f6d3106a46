package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.Stream;

/** An MPI library that is loaded, but not yet initialized. */
record Library(String name, long handle, Abi abi, boolean isOpenMpi) {
    static final String PROPERTY = "tilewright.mpi.library";

    private static final int LONGEST_VERSION = 8192;

    /** Loads the library that the property names, or else the first that is installed of those for the launcher. */
    static Library load(Launcher launcher) {
        String chosen = System.getProperty(PROPERTY);
        if (chosen == null && launcher.kind() == Launcher.Kind.NONE) {
            throw Fault.at(
                    null,
                    "World.mpi() needs a process that an MPI launcher started: install Open MPI or MPICH and run it with mpirun,"
                            + " or use World.auto(n); to use a library without a launcher, set -D" + PROPERTY
                            + " to its path");
        }
        prepareEnvironment(launcher);
        List<String> names = chosen == null ? launcher.libraries(System.getenv("LD_LIBRARY_PATH")) : List.of(chosen);
        for (String name : names) {
            long handle = name.isEmpty() ? 0 : Native.open(name);
            if (handle != 0) {
                return identify(name, handle).matching(launcher);
            }
        }
        String why = Native.whyNotOpened(names.getFirst());
        throw Fault.at(
                null,
                chosen == null
                        ? "no MPI library for " + launcher.kind().label + " was found among " + names + " (" + why
                                + "); " + launcher.kind().remedy + ", or set -D" + PROPERTY + " to the library's path"
                        : "the system property " + PROPERTY + " is '" + chosen + "', which cannot be loaded (" + why
                                + "); set it to the path of an installed MPI library, such as libmpi.so");
    }

    KernelException doesNotMatch(Launcher launcher, String evidence) {
        return Fault.at(
                null,
                "the MPI library " + name + " does not match " + launcher.kind().label
                        + ", which started this process: " + evidence + "; use that library's own mpirun, or set -D"
                        + PROPERTY + " to the launcher's library");
    }

    MemorySegment function(String function) {
        long address = Native.symbol(handle, function);
        if (address == 0) {
            throw Fault.at(
                    null, "the MPI library " + name + " has no " + function + "; install one that has MPI 3 or later");
        }
        return MemorySegment.ofAddress(address);
    }

    private static void prepareEnvironment(Launcher launcher) {
        // These libraries would take over signals that the JVM needs, so that a null pointer would kill it.
        Native.setDefault("UCX_ERROR_SIGNALS", "");
        Native.setDefault("IPATH_NO_BACKTRACE", "1");
        Native.setDefault("HFI_NO_BACKTRACE", "1");
        if (launcher.onOneMachine()) {
            // Open MPI's default component fails when disjoint teams make windows at once.
            Native.setDefault("OMPI_MCA_osc", "sm");
        }
    }

    private static Library identify(String name, long handle) {
        long versionFunction = Native.symbol(handle, "MPI_Get_library_version");
        if (versionFunction == 0) {
            throw Fault.at(null, name + " is not an MPI library; set -D" + PROPERTY + " to the path of one");
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(LONGEST_VERSION + 1);
            MemorySegment numbers = arena.allocate(ValueLayout.JAVA_INT, 2);
            Native.call(MemorySegment.ofAddress(versionFunction), text.address(), numbers.address(), 0);
            String version = text.getString(0);
            boolean isOpenMpi = Native.symbol(handle, "ompi_mpi_comm_world") != 0;
            if (hasStandardAbi(handle, numbers)) {
                return new Library(name, handle, Abi.STANDARD, isOpenMpi || version.contains("Open MPI"));
            }
            if (isOpenMpi) {
                return new Library(name, handle, Abi.ofOpenMpi(handle), true);
            }
            if (Stream.of("MPICH", "MVAPICH", "Intel(R) MPI").anyMatch(version::contains)) {
                return new Library(name, handle, Abi.MPICH, false);
            }
            throw Fault.at(
                    null,
                    "the MPI library " + name + " ("
                            + version.lines().findFirst().orElse("") + ") has an unknown binary" + " interface; set -D"
                            + PROPERTY + " to Open MPI, MPICH or a library with the MPI 5 ABI");
        }
    }

    /** An MPI 5 library that was built for its own interface has the function too, and answers -1. */
    private static boolean hasStandardAbi(long handle, MemorySegment numbers) {
        long function = Native.symbol(handle, "MPI_Abi_get_version");
        if (function == 0) {
            return false;
        }
        numbers.fill((byte) 0);
        Native.call(MemorySegment.ofAddress(function), numbers.address(), numbers.address() + Integer.BYTES, 0);
        return numbers.get(ValueLayout.JAVA_INT, 0) == 1;
    }

    private Library matching(Launcher launcher) {
        if (launcher.kind() == Launcher.Kind.OPEN_MPI && !isOpenMpi) {
            throw doesNotMatch(launcher, "it is not Open MPI");
        }
        if (launcher.kind() == Launcher.Kind.HYDRA && isOpenMpi) {
            throw doesNotMatch(launcher, "it is Open MPI");
        }
        return this;
    }
}
