package io.tilewright.processor.internal.inspect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class InspectionPageTest {
    private static final String MEMBERS = """
      @VectorKernel static void read(Tensor x, Fifo out) {
        require(x.ndim() < 3, "</pre><script>alert('&é')</script>"); // <img src=x>
        out.push(x.load(x.rows(), x.cols()));
      }
      @VectorKernel static void write(Fifo in, Tensor y) {
        y.store(y.rows(), y.cols(), Helper.twice(in.pop()));
      }
      @HostKernel static void copy(Tensor x, Tensor a, Tensor b) {
        Fifo copies = fifo(3).fanOut(2);
        concurrently(() -> read(x, copies), () -> write(copies.lane(0), a), () -> write(copies.lane(1), b));
      }
      """;
    private static final String HELPER = "class Helper {\n  static Tile twice(Tile t) { return t.add(t); }\n}";

    private static String page;

    @BeforeAll
    static void compile() throws IOException {
        page = render();
    }

    private static String render() throws IOException {
        Compilation compilation = Javac.with(new KernelProcessor(), "-Atilewright.dump=true")
                .compile(Sources.sample(MEMBERS), Sources.file("Helper", HELPER));
        assertEquals(List.of(), compilation.errors());
        JavaFileObject file = compilation.generatedFiles().stream()
                .filter(generated -> generated.getName().endsWith("CompiledSample.html"))
                .findFirst()
                .orElseThrow();
        return file.getCharContent(true).toString();
    }

    private static long count(String text) {
        return Pattern.compile(text, Pattern.LITERAL).matcher(page).results().count();
    }

    @Test
    void linksEachColumnToTheSameLine() {
        List<String> columns = Stream.of(page.split("<section ", -1)).skip(1).toList();
        assertEquals(5, columns.size());
        for (String column : columns.subList(0, 3)) {
            assertTrue(
                    Pattern.compile("data-place=\"Sample.java:3\">[^<]*push")
                            .matcher(column)
                            .find(),
                    column);
        }
        assertTrue(columns.getFirst().contains("data-place=\"Helper.java:2\">static Tile twice"));
        assertEquals(
                0,
                Pattern.compile("data-place=[^>]*>import io")
                        .matcher(columns.getLast())
                        .results()
                        .count());
    }

    @Test
    void followsAHelpersLineIntoItsLoop() {
        List<String> columns = Stream.of(page.split("<section ", -1)).skip(3).toList();
        assertTrue(Pattern.compile("data-loop=\"twice\"[^>]*data-place=\"Sample.java:6\"> *LoopsOfSample.twice")
                .matcher(columns.getFirst())
                .find());
        for (String column : columns.subList(1, 3)) {
            assertTrue(
                    Pattern.compile(
                                    "data-loop=\"twice\" data-callers=\"Sample.java:6[^\"]*\" data-place=\"Helper.java:2\"")
                            .matcher(column)
                            .find(),
                    column);
        }
    }

    @Test
    void listsEachPass() {
        assertTrue(page.contains("<optgroup label=\"Sample.copy\"><option value="));
        assertTrue(page.contains(">lower-streams (no change)</option>"));
        assertTrue(page.contains(">fuse-elementwise in copy</option>"));
        assertTrue(page.contains(">vectorize in twice</option>"));
        assertTrue(page.contains(">scalarize in twiceOffHeap</option>"));
    }

    @Test
    void drawsStagesFifosAndEnds() {
        assertEquals(1, count("<svg "));
        assertEquals(3, count("<g class=\"vector\""));
        assertEquals(1, count(">3 slots, fanOut(2)<"));
        assertEquals(1, count("<g class=\"push\""));
        assertEquals(2, count("<g class=\"pop\""));
    }

    @Test
    void escapesUserText() {
        assertTrue(page.contains("&lt;/pre&gt;&lt;script&gt;alert('&amp;&#233;')"));
        assertEquals(1, count("<script"));
        assertEquals(0, count("<img"));
    }

    @Test
    void isTheSameInEveryBuild() throws IOException {
        assertEquals(page, render());
    }
}
