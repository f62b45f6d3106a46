package io.tilewright.benchmarks.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.benchmarks.timing.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import picocli.CommandLine;

class ChartTest {
    private static final List<Result> RESULTS = List.of(
            new Result("rows", "a < b & c", 1, 200, 100),
            new Result("rows", "level", 1, 100, 100),
            new Result("rows", "fast", 1, 50, 800));

    @TempDir
    Path folder;

    @Test
    void drawsSavedRatiosOnALogarithmicAxis() throws Exception {
        Path saved = folder.resolve("rows.tsv");
        Path chart = folder.resolve("chart.svg");
        Result.write(RESULTS, saved);
        assertEquals(0, new CommandLine(new ChartCommand()).execute(saved.toString(), "-o", chart.toString()));

        Element svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(chart.toFile())
                .getDocumentElement();
        assertTrue(svg.getTextContent().contains("rows: geomean 2.00"));
        assertTrue(svg.getTextContent().contains("a < b & c"));
        NodeList dots = svg.getElementsByTagName("circle");
        assertEquals(4, dots.getLength(), "the legend's and one for each result");
        assertEquals(4 * (x(dots, 2) - x(dots, 1)), x(dots, 3) - x(dots, 2));
    }

    @Test
    void theMeanLeavesOutCasesThatAreSetApart() {
        Result apart = new Result("rows", "one row" + Result.APART, 1, 100, 900);
        assertEquals(0.5, Result.geomean(List.of(RESULTS.getFirst(), apart)), 1e-12);
        assertEquals(9, Result.geomean(List.of(apart)), 1e-12);
    }

    @Test
    void namesADamagedLine() throws IOException {
        Path saved = folder.resolve("rows.tsv");
        Result.write(RESULTS, saved);
        Files.writeString(saved, "rows\tcut short\t1\n", StandardOpenOption.APPEND);
        String message =
                assertThrows(BenchmarkException.class, () -> Result.read(saved)).getMessage();
        assertEquals(saved + ":5: expected a suite, a case, a thread count and two times", message);
    }

    private static int x(NodeList dots, int index) {
        return Integer.parseInt(((Element) dots.item(index)).getAttribute("cx"));
    }
}
