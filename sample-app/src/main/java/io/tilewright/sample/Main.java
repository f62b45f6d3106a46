package io.tilewright.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilewright.KernelException;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point: picks a command, and turns its failure into one line and an exit code. */
@Command(name = "sample-app", description = "Models written as Tilewright kernels. With no command, a short tour.")
public final class Main implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private final Streams streams;

    private Main(Streams streams) {
        this.streams = streams;
    }

    /** Runs the command that the arguments name. */
    public static void main(String[] args) {
        // System.out would swallow a failed write, and with it a full disk or a closed pipe.
        FileOutputStream out = new FileOutputStream(FileDescriptor.out);
        PrintWriter err = new PrintWriter(System.err, true, System.err.charset());
        System.exit(run(new Streams(System.in, out, err, Main::isOnTerminal), args));
    }

    static int run(Streams streams, String... args) {
        CommandLine commandLine = new CommandLine(new Main(streams))
                .addSubcommand(new EmbedCommand(streams))
                .addSubcommand(new SearchCommand(streams))
                .addSubcommand(new AttentionCommand(streams))
                .addSubcommand(new MlpCommand(streams))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(streams.out(), true, UTF_8))
                .setErr(streams.err())
                .setParameterExceptionHandler((e, _) -> reportUsage(streams, e))
                .setExecutionExceptionHandler((e, _, _) -> reportFailure(streams, e));
        try {
            return commandLine.execute(args);
        } catch (OutOfMemoryError e) {
            return reportOutOfMemory(streams);
        }
    }

    @Override
    public Integer call() throws IOException {
        EncoderRanks.run(new RanksOption().orElse(1), new EmbedOptions(), new Tour(streams)::run);
        return ExitCode.OK;
    }

    @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again where there is no terminal.
    private static boolean isOnTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    private static int reportUsage(Streams streams, ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        streams.err().println("error: " + e.getMessage() + " (see " + command + " --help)");
        return ExitCode.USAGE;
    }

    private static int reportFailure(Streams streams, Exception e) throws Exception {
        if (e.getCause() instanceof OutOfMemoryError) {
            return reportOutOfMemory(streams);
        }
        if (e instanceof IOException || e instanceof KernelException || e instanceof IllegalArgumentException) {
            streams.err().println("error: " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
        // Anything else is a bug, and picocli prints its stack trace.
        throw e;
    }

    private static int reportOutOfMemory(Streams streams) {
        streams.err().println("error: out of memory; give Java a larger heap with -Xmx, or use a smaller input");
        return ExitCode.SOFTWARE;
    }
}
