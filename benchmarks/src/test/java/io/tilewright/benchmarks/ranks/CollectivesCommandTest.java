package io.tilewright.benchmarks.ranks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CollectivesCommandTest {
    private final StringWriter output = new StringWriter();

    @Test
    void everyCollectiveTypeAndOperatorIsRight() {
        assertEquals(0, run("--ranks 3 -b 8 -e 16K -f 2048 -n 1 -w 0 -o all -d all --jit-calls 0"));
        assertTrue(output.toString().contains("Out of bounds values : 0 OK"), output::toString);
        assertEquals(2 * (6 * 7 + 3 * (7 * 5 - 3)), rows().size());
    }

    @Test
    void aRowHasTheSizeOfTheWholeAndTheCountOfAPart() {
        assertEquals(0, run("scatter --ranks 3 -b 1K -e 1K -g 1 -d half --jit-calls 0"));
        assertEquals(
                List.of("1020", "170", "half", "none", "0"), rows().getFirst().subList(0, 5));
    }

    @Test
    void badFlagsAreNamed() {
        assertEquals(2, run("-d int4"));
        assertEquals(2, run("-e 3X"));
        assertEquals(2, run("-f 1"));
        assertEquals(2, run("-g 8"));
        for (String words : List.of("'int4' is not", "'3X' is not a size", "-f at least 2", "-g must be 1")) {
            assertTrue(output.toString().contains(words), output::toString);
        }
    }

    private List<List<String>> rows() {
        return output.toString()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.strip().split(" +", -1)))
                .toList();
    }

    private int run(String arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return new CommandLine(new CollectivesCommand())
                .setOut(writer)
                .setErr(writer)
                .execute(arguments.split(" ", -1));
    }
}
