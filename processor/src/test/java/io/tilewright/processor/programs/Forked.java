package io.tilewright.processor.programs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.testing.Compiled;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a test's main method in other JVMs, which get its programs ready compiled. */
record Forked(Compiled programs, Class<?> main) {
    private static final String IS_CHILD = "tilewright.test.forked";

    /** Compiles these members of a sample, unless this JVM has them from its parent. */
    static Compiled sample(String members) {
        return Boolean.getBoolean(IS_CHILD) ? Compiled.onClassPath() : Compiled.sample(members);
    }

    /** {@code launcher} goes before the java command, and may be empty. Fails unless all exit with 0. */
    void run(Path folder, List<String> launcher, String... flags) throws IOException, InterruptedException {
        programs.writeClasses(folder);
        List<String> command = new ArrayList<>(launcher);
        command.add(ProcessHandle.current().info().command().orElseThrow());
        Collections.addAll(command, "--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED");
        Collections.addAll(command, flags);
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        Collections.addAll(command, "-D" + IS_CHILD + "=true", "--class-path", classPath, main.getName());
        Path output = folder.resolve("output.txt");
        Process child = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            String end = child.waitFor(3, TimeUnit.MINUTES) ? "exit " + child.exitValue() : "no exit";
            assertEquals("exit 0", end, Files.readString(output));
        } finally {
            child.descendants().forEach(ProcessHandle::destroyForcibly);
            child.destroyForcibly();
        }
    }
}
