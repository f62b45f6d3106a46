package io.tilewright.collective;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The set-ups that the MPI tests run on. All stay on shared memory or the loopback interface. */
enum MpiLauncher {
    OPEN_MPI("mpirun.openmpi", Flags.OPEN_MPI + " --mca btl self,vader"),
    OPEN_MPI_OVER_TCP(
            "mpirun.openmpi", Flags.OPEN_MPI + " --mca btl self,tcp --mca btl_tcp_if_include lo --mca osc pt2pt"),
    MPICH("mpirun.mpich", Flags.MPICH),
    /** The launcher counts all ranks as local, but the library shares no memory between them. */
    MPICH_APART("mpirun.mpich", Flags.MPICH + " -genv MPIR_CVAR_NOLOCAL 1"),

    /** Runs only when {@code tilewright.test.mpiAbi} names the prefix of an MPICH 5 that has {@code libmpi_abi}. */
    STANDARD_ABI("mpirun", Flags.MPICH);

    /** How a job ended, and what it printed to either stream. */
    record Ending(int status, String output) {}

    private static final String ABI_PREFIX = System.getProperty("tilewright.test.mpiAbi");

    private final String program;
    private final String flags;

    MpiLauncher(String program, String flags) {
        this.program = program;
        this.flags = flags;
    }

    /** Runs a test's main class; arguments that start with a dash are for the JVM. */
    Ending run(int ranks, Class<?> main, String... arguments) throws IOException, InterruptedException {
        return runWith(List.of(), ranks, main, arguments);
    }

    Ending runWith(List<String> moreFlags, int ranks, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(find().toString()));
        command.addAll(List.of(flags.split(" ", -1)));
        command.addAll(moreFlags);
        command.addAll(List.of("-n", Integer.toString(ranks)));
        List<String> java = java(main, arguments);
        if (this == STANDARD_ABI) {
            java.add(1, "-Dtilewright.mpi.library=" + Path.of(ABI_PREFIX, "lib", "libmpi_abi.so"));
        }
        command.addAll(java);
        return run(command);
    }

    /** The command of one process. */
    static List<String> java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")));
        // C2 would double the processor time of a short job. An argument may turn it on again.
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Dtilewright.vector=off"));
        Stream.of(arguments).filter(argument -> argument.startsWith("-")).forEach(command::add);
        command.add(main.getName());
        Stream.of(arguments).filter(argument -> !argument.startsWith("-")).forEach(command::add);
        return command;
    }

    /** Skips the test, or fails it where MPI is required, if the launcher is not installed. */
    Path find() {
        if (this == STANDARD_ABI) {
            assumeTrue(ABI_PREFIX != null, "tilewright.test.mpiAbi does not name an MPI with the standard ABI");
            return Path.of(ABI_PREFIX, "bin", program);
        }
        Optional<Path> found = Stream.of(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
        String missing = program + " is not installed (Debian: openmpi-bin and mpich)";
        assertTrue(found.isPresent() || !Boolean.getBoolean("tilewright.test.requireMpi"), missing);
        assumeTrue(found.isPresent(), missing);
        return found.orElseThrow();
    }

    static Ending run(List<String> command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("mpi-job", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // hwloc would otherwise look for an X server.
        builder.environment().put("HWLOC_COMPONENTS", "-gl");
        Process job = builder.start();
        try {
            job.getOutputStream().close();
            boolean ended = job.waitFor(3, TimeUnit.MINUTES);
            String output = Files.readString(log);
            assertTrue(ended, () -> "the job hangs after printing: " + output);
            return new Ending(job.exitValue(), output);
        } finally {
            job.descendants().forEach(ProcessHandle::destroyForcibly);
            job.destroyForcibly();
            Files.deleteIfExists(log);
        }
    }

    private static final class Flags {
        static final String OPEN_MPI =
                "--allow-run-as-root --oversubscribe --bind-to none --mca oob_tcp_if_include lo --mca pml ob1";
        static final String MPICH = "-iface lo -launcher fork -hosts 127.0.0.1 -genv UCX_TLS self,sm";
    }
}
