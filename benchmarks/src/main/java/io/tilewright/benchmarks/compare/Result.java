package io.tilewright.benchmarks.compare;

import io.tilewright.benchmarks.timing.BenchmarkException;
import io.tilewright.benchmarks.timing.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One row of a comparison, and its form in a tab-separated file. */
record Result(String suite, String name, int threads, double ourNanos, double peerNanos) {
    /** Ends the name of a case that the mean leaves out. */
    static final String APART = " (apart)";

    private static final String HEADER = "suite\tcase\tthreads\tours_ns\tpeer_ns";

    /** Above 1, we are faster. */
    double ratio() {
        return peerNanos / ourNanos;
    }

    /** Of the cases that are not set apart, if there are any. */
    static double geomean(List<Result> results) {
        List<Result> counted =
                results.stream().filter(result -> !result.name.endsWith(APART)).toList();
        return Math.exp((counted.isEmpty() ? results : counted)
                .stream()
                        .mapToDouble(result -> Math.log(result.ratio()))
                        .average()
                        .orElseThrow());
    }

    static void write(List<Result> results, Path file) throws IOException {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        for (Result result : results) {
            lines.add(String.join(
                    "\t",
                    result.suite,
                    result.name,
                    Integer.toString(result.threads),
                    Units.decimal(result.ourNanos, 1),
                    Units.decimal(result.peerNanos, 1)));
        }
        Files.write(file, lines);
    }

    static List<Result> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        if (lines.size() < 2 || !lines.getFirst().equals(HEADER)) {
            throw new BenchmarkException(file + " holds no results: make it with compare SUITE --save FILE");
        }
        List<Result> results = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            if (!line.matches("[^\t]+\t[^\t]+\t\\d{1,4}(\t[1-9]\\d*(\\.\\d+)?){2}")) {
                throw new BenchmarkException(
                        file + ":" + (results.size() + 2) + ": expected a suite, a case, a thread count and two times");
            }
            String[] fields = line.split("\t", -1);
            results.add(new Result(
                    fields[0],
                    fields[1],
                    Integer.parseInt(fields[2]),
                    Double.parseDouble(fields[3]),
                    Double.parseDouble(fields[4])));
        }
        return results;
    }
}
