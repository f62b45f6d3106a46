package io.tilewright.processor.internal.front;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes with {@code @KernelLibrary}, of which a later compilation has only the class files. */
class LibrariesTest {
    private static final String LAYERS = """
        @KernelLibrary public final class Layers {
          private Layers() {}
          private static final float ROOT = (float) Math.sqrt(4), GAIN = 2 * ROOT;
          public static final float EARLY = Layers.LATE, LATE = (float) Math.sqrt(9);
          public enum Activation { NONE, RELU }
          private enum Sign { PLUS, MINUS }
          public record Affine(float gain, float bias) { public Affine(float gain) { this(gain, 1, true); } private Affine(float g, float b, boolean x) { this(g, b); } }
          public record Checked(int n) { public Checked { n = Math.abs(n); } }
          public record Odd(int n) { @Override public int n() { return 1; } }
          private record Pair(Tile tile, Sign sign) {}
          private static Tile signed(Pair pair) { return pair.sign() == Sign.MINUS ? pair.tile().neg() : pair.tile(); }
          public static Tile scaled(Tile t) { return signed(new Pair(t.mul(GAIN), Sign.MINUS)); } // ü \\u0041
          public static Tile scaled(Tile t, Affine by) { return Basics.twice(t.mul(by.gain())).add(by.bias()); }
          public static Tile activated(Tile t, Activation activation) {
            return switch (activation) { case NONE -> t; case RELU -> t.max(0); };
          }
          @VectorKernel public static void put(Tensor x, Fifo out) { out.push(x.load(x.rows(), x.cols())); }
          @VectorKernel static void bump(Tensor x, Range rows) { x.store(rows, x.cols(), x.load(rows, x.cols()).add(1)); }
          @HostKernel public static void bumpAll(Tensor x) { grid(x.rows().split(1), rows -> bump(x, rows)); }
          public static float corner(Tensor x) { return x.get(9, 9); }
          public static Tile square(Tile t) { return t.matmul(t); }
          public static long now() { return clock(); }
          private static long clock() { return System.nanoTime(); }
          public static int endless(int n) { return endless(n - 1); }
          public static int outside() { return Plain.one(); }
          @VectorKernel public static void outsideKernel(Tensor x) { Plain.clear(x); }
          @HostKernel public static void hiddenKernel(Tensor x) { Plain.Holder.hidden(x); }
          public static Tile wrong() { return zeros(range(2), range(2)).add(zeros(range(3), range(2))); }
          public static int optional() { return Missing.N; }
          public static <T extends Number & Comparable<T>> int generic(T[] values, java.util.List<? extends T> more) { return 0; }
          private static final String SECRET = "password".toUpperCase(java.util.Locale.ROOT);
          private static int unused() { return "password".length(); }
          public int instance() { return unused() + SECRET.length(); }
        }
        """;

    @TempDir
    static Path classes;

    private static String carrier;

    private static JavaFileObject inLibrary(String name, String text) {
        return Sources.exactly(
                "lib." + name,
                "package lib; import static io.tilewright.Kernels.*; import io.tilewright.*; import io.tilewright.annotations.*; "
                        + text);
    }

    @BeforeAll
    static void compileLibrary() throws IOException {
        Compilation library = Javac.with(new KernelProcessor(), "-Xlint:all,-incubating", "-Werror")
                .compile(
                        inLibrary("Layers", LAYERS),
                        inLibrary(
                                "Basics",
                                "@KernelLibrary interface Basics { static Tile twice(Tile t) { return t.add(t); } }"),
                        inLibrary("Missing", "class Missing { static final int N = 1; }"),
                        inLibrary("Outer", """
                public interface Outer {
                  @KernelLibrary interface Inner { static int size() { return base() /* %s */ + 1; } }
                  private static int base() { return 41; }
                  static int other() { return 0; }
                }
                """.replace("%s", "\uD83D\uDE00".repeat(20_000))),
                        inLibrary("Plain", """
                public interface Plain {
                  static int one() { return 1; }
                  @VectorKernel static void clear(Tensor x) { x.fill(0); }
                  final class Holder { private Holder() {} @HostKernel static void hidden(Tensor x) {} }
                }
                """));
        Compiled.writeClasses(library, classes);
        Files.delete(classes.resolve("lib/Missing.class"));
        carrier = library.generatedSourceFile("lib.KernelSourceOfLayers")
                .orElseThrow()
                .getCharContent(true)
                .toString();
    }

    private static Compilation compile(String members) {
        return Javac.with(
                        new KernelProcessor(),
                        "-cp",
                        System.getProperty("java.class.path") + File.pathSeparator + classes)
                .compile(Sources.file("Sample", "import lib.*; final class Sample { " + members + "}"));
    }

    private static Object call(Compilation caller, Path out, Object... arguments) throws Exception {
        Compiled.writeClasses(caller, out);
        URL[] path = {out.toUri().toURL(), classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, LibrariesTest.class.getClassLoader())) {
            return Compiled.call(loader, "CompiledSample", "run", arguments);
        }
    }

    @Test
    void helpersConstantsRecordsEnumsAndKernelsOfEveryKindAreInlined(@TempDir Path out) throws Exception {
        Compilation caller = compile("""
        @VectorKernel static void take(Fifo in, Tensor y, Layers.Activation activation) {
          Tile t = Layers.scaled(Layers.scaled(in.pop()), new Layers.Affine(Layers.LATE));
          y.store(y.rows(), y.cols(), Layers.activated(t, activation));
        }
        @HostKernel static int run(Tensor x, Tensor y) {
          Fifo fifo = fifo(1);
          concurrently(() -> Layers.put(x, fifo), () -> take(fifo, y, x.ndim() == 2 ? Layers.Activation.RELU : Layers.Activation.NONE));
          Layers.bumpAll(y);
          return Outer.Inner.size();
        }
        """);
        Tensor y = Tensor.zeros(2, 1);
        assertEquals(42, call(caller, out, Tensor.of(new float[][] {{-1}, {2}}), y));
        assertArrayEquals(new float[] {26, 1}, y.toArray());
        String generated = caller.generatedSourceFile("CompiledSample")
                .orElseThrow()
                .getCharContent(true)
                .toString();
        assertFalse(generated.contains("CompiledLayers"), generated);
    }

    @Test
    void aFailureNamesTheLibrarysOwnLine(@TempDir Path out) {
        Compilation caller = compile("@VectorKernel static float run(Tensor x) { return Layers.corner(x); }");
        String message = assertThrows(KernelException.class, () -> call(caller, out, Tensor.zeros(1, 1)))
                .getMessage();
        assertTrue(message.startsWith("Layers.java:20:"), message);
    }

    @Test
    void mistakesInALibraryAreBlamedOnTheCall() {
        Errors.assertMarked(compile("""
        @VectorKernel static long a() { return Layers.now(); } // error: [unsupported-call] nanoTime Layers.java:23
        @VectorKernel static int b() { return Layers.endless(1); } // error: [recursion] Layers.java:24
        @VectorKernel static int c() { return Layers.outside(); } // error: [unsupported-call] Plain.one @KernelLibrary
        @VectorKernel static void d() { Layers.square(zeros(range(1), range(1))); } // error: [matmul-outside-cube] Layers.java:21
        @HostKernel static void e(Tensor x) { Layers.outsideKernel(x); } // error: [host-only] Plain.clear @KernelLibrary
        @HostKernel static void f(Tensor x) { Layers.hiddenKernel(x); } // error: [unsupported-call] Holder.hidden public
        @VectorKernel static float g() { return Layers.wrong().sum(); } // error: [size-mismatch] Layers.java:28
        @VectorKernel static int h() { return Layers.optional(); } // error: [library-unresolved] Missing.N
        @VectorKernel static int i() { return Layers.generic(null, null); } // error: [unsupported-call] generics
        @VectorKernel static float j() { return Layers.EARLY; } // error: [unsupported-field] EARLY
        @VectorKernel static void k() { new Layers.Checked(1); } // error: [unsupported-construct] constructor
        @VectorKernel static void l(Layers.Odd odd) {} // error: [unsupported-type] n()
        @VectorKernel static int m() { return Outer.other(); } // error: [unsupported-call] Outer @KernelLibrary
        """));
    }

    @Test
    void privateCodeThatNoHelperUsesIsNotCarried() {
        assertTrue(carrier.contains("System.nanoTime()"), carrier);
        assertFalse(carrier.contains("password"), carrier);
    }
}
