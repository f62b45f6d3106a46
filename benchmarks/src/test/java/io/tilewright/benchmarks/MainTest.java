package io.tilewright.benchmarks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private final StringWriter output = new StringWriter();

    @Test
    void comparesInAFreshJvmAndEndsWithTheGeomean(@TempDir Path folder) throws IOException {
        Path saved = folder.resolve("rows.tsv");
        assertEquals(
                0,
                run("compare", "rows", "--cases=norm.*x384", "--threads=1", "--seconds=0", "--save=" + saved),
                output.toString());
        assertTrue(output.toString().lines().toList().getLast().matches("geomean \\d+\\.\\d+"), output.toString());
        assertTrue(Files.readAllLines(saved).getLast().startsWith("rows\tlayer norm 1365x384\t1\t"));
    }

    @Test
    void racesAutomaticBlocksAgainstFixedOnes() {
        assertEquals(
                0,
                run(
                        "compare",
                        "rows",
                        "--blocks",
                        "--in-this-jvm",
                        "--cases=norm.*x4096",
                        "--threads=1",
                        "--seconds=0"),
                output.toString());
        assertTrue(
                output.toString().lines().anyMatch(line -> line.matches("layer norm .* \\d+ rows, not \\d+ rows")),
                output.toString());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "compare nothing | there is no suite 'nothing'",
                "compare matmul --cases=7x7x7 | no case matches '7x7x7'",
                "compare matmul --threads=0 | --threads 1 or more",
                "measure cold --runs=0 | --runs must be 1 or more",
                "chart missing.tsv -o chart.svg | missing.tsv"
            })
    void explainsBadArguments(String arguments, String message) {
        assertTrue(run(arguments.split(" ")) != 0);
        assertTrue(output.toString().contains(message), output.toString());
    }

    private int run(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return Main.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }
}
