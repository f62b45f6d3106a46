package io.tilewright.sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts the sample as two processes, which talk through shared memory. */
class UnderMpiTest {
    private static final String OPEN_MPI = "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none"
            + " --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader --mca osc sm";
    private static final String MPICH = "mpirun.mpich -iface lo -launcher fork -hosts 127.0.0.1 -genv UCX_TLS self,sm";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {OPEN_MPI, MPICH + " -pmi-port"})
    void embedTakesTheSizeOfTheJobAndReadsStandardInputOnRankZero(String launcher) throws Exception {
        Reference.assertMatches(
                Reference.expected(), launch(launcher, "embed", "-").successfulOutput());
    }

    @ParameterizedTest
    @ValueSource(strings = {OPEN_MPI, MPICH})
    void onlyRankZeroReportsTheMlp(String launcher) throws Exception {
        String out = launch(launcher, "mlp", "--tokens=9", "--hidden=50").successfulOutput();
        assertEquals(3, out.lines().count(), out);
        assertEquals(2, out.lines().filter(line -> line.endsWith("OK")).count(), out);
    }

    @Test
    void aMissingFileEndsTheJobWithOneError() throws Exception {
        Run run = launch(MPICH, "embed", "--ranks=2", "absent.txt");
        assertEquals(1, run.exitCode(), run.err());
        assertEquals(
                1, run.err().lines().filter(line -> line.contains("absent.txt")).count(), run.err());
    }

    private Run launch(String launcher, String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(launcher.split(" ", -1)));
        assumeTrue(
                Boolean.getBoolean("tilewright.test.requireMpi") || isOnPath(command.getFirst()),
                command.getFirst() + " is not installed");
        command.addAll(List.of(
                "-n",
                "2",
                Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(args));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(Reference.SENTENCES.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // Keeps hwloc from looking for X displays.
        builder.environment().put("HWLOC_COMPONENTS", "-gl");
        Process process = builder.start();
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), "the job hangs");
        } finally {
            process.destroy();
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    private static boolean isOnPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }
}
