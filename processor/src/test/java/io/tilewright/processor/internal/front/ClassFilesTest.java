package io.tilewright.processor.internal.front;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Ir;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kernels, constants and records that come from class files, and are no library. */
class ClassFilesTest {
    @TempDir
    static Path classes;

    @BeforeAll
    static void compileLibrary() throws IOException {
        Compilation library = Compiled.compile(Sources.file("Library", """
        class Library {
          static final int SIZE = 3 * 4;
          record Fill(Tensor target, float value) {}
          static int helper() { return 1; }
          @VectorKernel static int fill(Fill fill, Range rows) { fill.target().fill(fill.value()); return rows.end(); }
          @VectorKernel static void drain(Fifo in) { in.pop(); }
        }
        """));
        Compiled.writeClasses(library, classes);
    }

    private static Compiler withLibrary(Processor processor) {
        return Javac.with(processor, "-cp", System.getProperty("java.class.path") + File.pathSeparator + classes);
    }

    @Test
    void aHostKernelCallsTheLibrarysGeneratedClass() {
        JavaFileObject user = Sources.sample("""
        @HostKernel static int f(Library.Fill fill) { return Library.fill(fill, range(Library.SIZE)); }
        """);
        List<Op> ops = new ArrayList<>();
        var _ = withLibrary(Ir.processor((kernel, _) -> kernel.body().walk(ops::add)))
                .compile(user);
        assertEquals(
                List.of("call<CompiledLibrary.fill>"),
                ops.stream().map(op -> op.kind().mnemonic()).toList());
        assertEquals(List.of(Value.ZERO, Value.of(12)), ops.getFirst().operandsFrom(2));
        assertEquals(List.of(), withLibrary(new KernelProcessor()).compile(user).errors());
    }

    @Test
    void whatNeedsTheLibrarysSourceIsRefused() {
        Errors.assertMarked(withLibrary(new KernelProcessor()).compile(Sources.sample("""
        @VectorKernel static void f(Library.Fill fill) { Library.fill(fill, range(1)); } // error: [host-only] rebuild Library.java @HostKernel
        @HostKernel static void g(Tensor x) {
          Library.helper(); // error: [unsupported-call] Library.helper source rebuild Library.java @KernelLibrary
          concurrently(() -> Library.drain(fifo(1))); // error: [unsupported-call] Fifo
          new Library.Fill(x, 1); // error: [unsupported-construct] constructor
        }
        """)));
    }
}
