package io.tilewright.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a test's main class in a JVM of its own, for what only a flag or a first call can show. */
public final class ChildJvm {
    public static final String VECTOR_MODULE = "--add-modules=jdk.incubator.vector";

    /** Halves the time of a short program whose loops are held in one form. */
    public static final String WITHOUT_C2 = "-XX:TieredStopAtLevel=1";

    private ChildJvm() {}

    /** Returns what the program printed, to either stream; it must exit with 0. */
    public static String run(Class<?> main, String... flags) throws IOException, InterruptedException {
        return run(main, Map.of(), flags);
    }

    public static String run(Class<?> main, Map<String, String> environment, String... flags)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Path log = Files.createTempFile("child-jvm", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            boolean exited = process.waitFor(2, TimeUnit.MINUTES);
            String output = Files.readString(log);
            assertTrue(exited, () -> "the program hangs after printing: " + output);
            assertEquals(0, process.exitValue(), output);
            return output;
        } finally {
            process.destroyForcibly();
            Files.deleteIfExists(log);
        }
    }
}
