package io.tilewright.processor.production;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.JavaFileObject;

/** A user's project in a directory, built and run by the JDK's own commands, for what only their flags can show. */
record Project(Path directory) {
    static final String VECTOR_MODULE = "--add-modules=jdk.incubator.vector";

    record Outcome(int exitCode, String output) {
        String successfulOutput() {
            assertEquals(0, exitCode, output);
            return output;
        }
    }

    Path classes() {
        return directory.resolve("classes");
    }

    /** Compiles these members of {@link Sources#sample} in this JVM, where javac is warm. */
    static Project ofSample(Path directory, String members) throws IOException {
        Project project = new Project(directory);
        Compiled.sample(members).writeClasses(project.classes());
        return project;
    }

    /** Runs javac with the processor, in a heap of 256 MiB. */
    Outcome compile(List<JavaFileObject> sources, String... options) throws IOException, InterruptedException {
        Files.createDirectories(classes());
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-J-Xmx256m", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
        arguments.addAll(List.of("-processor", KernelProcessor.class.getName()));
        arguments.addAll(List.of("-d", classes().toString()));
        for (JavaFileObject source : sources) {
            Path file = directory.resolve(Path.of(source.getName()).getFileName());
            arguments.add(Files.writeString(file, source.getCharContent(true)).toString());
        }
        return execute("javac", arguments);
    }

    /** Returns what the program printed, to either stream; it must exit with 0. */
    String run(String... arguments) throws IOException, InterruptedException {
        return execute("java", List.of(arguments)).successfulOutput();
    }

    private Outcome execute(String tool, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", tool).toString());
        command.addAll(List.of("-cp", classes() + File.pathSeparator + System.getProperty("java.class.path")));
        command.addAll(arguments);
        Path log = Files.createTempFile(directory, tool, ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), tool + " hangs");
            return new Outcome(process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }
}
