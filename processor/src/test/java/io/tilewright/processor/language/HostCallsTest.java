package io.tilewright.processor.language;

import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Garbage;
import io.tilewright.processor.testing.Sources;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A host kernel calls a host kernel's generated code, and the checks still see through the call. */
class HostCallsTest {
    private static final BothRuns RUNS = new BothRuns("""
            record Affine(Tensor x, float gain, Range rows) {}
            record Pair(Affine first, Affine second) {}
            record Secret(Tensor x) {}
            @VectorKernel static void scale(Tensor x, Range rows, float gain) { x.store(rows, x.cols(), x.load(rows, x.cols()).mul(gain)); }
            @HostKernel static void apply(Affine it) { grid(it.rows().split(2), rows -> scale(it.x(), rows, it.gain())); }
            @HostKernel static void apply(Tensor x, Range rows) { apply(new Affine(x, 2, rows)); }
            @HostKernel static void both(Pair pair) { apply(pair.first()); apply(pair.second()); }
            @HostKernel static float corner(Secret secret) { return secret.x().get(0, 0); }
            @HostKernel static float viaTemporary(Tensor x) { Tensor sum = Tensor.zeros(x.shape()); sum.set(0, 0, sum.get(0, 0) + x.get(0, 0)); return corner(new Secret(sum)); }
            @HostKernel static Tensor copy(Tensor x) { return x.to(DType.F32); }
            @HostKernel static void reads(Tensor x, boolean really) { if (really) x.get(0, 9); }
            @HostKernel static float all(Tensor x, int times) {
              float total = 0;
              for (int i = 0; i < times; i++) {
                Tensor own = copy(x);
                both(new Pair(new Affine(own, 3, own.rows()), new Affine(x.transpose(), -1, x.cols())));
                apply(x, range(1));
                reads(null, false);
                total += viaTemporary(own) + viaTemporary(x);
              }
              return total;
            }
            @HostKernel static void passesOn(Tensor input) { reads(input, true); }
            @HostKernel static int slots() { return 2; }
            @HostKernel static void needsAConstant(Tensor x) {
              Fifo tiles = fifo(slots());
              concurrently(() -> give(x, tiles), () -> take(tiles, x));
            }
            @VectorKernel static void give(Tensor x, Fifo tiles) { tiles.push(x.load(x.rows(), x.cols()).neg()); }
            @VectorKernel static void take(Fifo tiles, Tensor x) { x.store(x.rows(), x.cols(), tiles.pop()); }
            """);

    @Test
    void callsWithRecordsOverloadsTemporariesAndResults() {
        for (int times = 0; times < 4; times++) {
            int count = times;
            RUNS.agree("all", () -> List.of(whole(5, 3), count));
        }
    }

    @Test
    void theCalleeIsWrittenOnce() {
        String source = RUNS.program.source("CompiledSample");

        assertEquals(
                1, source.lines().filter(line -> line.contains("extends Block")).count(), source);
        assertTrue(source.contains("apply.run(pair.first);"), source);
    }

    @Test
    void aCallAllocatesNothing() {
        Compiled program = Compiled.sample("""
        record Cell(Tensor x, int at) {}
        @HostKernel static void bump(Cell cell) { cell.x().set(cell.at(), cell.x().get(cell.at()) + 1); }
        @HostKernel static void f(Tensor x, int times) { for (int i = 0; i < times; i++) bump(new Cell(x, i % 2)); }
        """);
        Tensor x = Tensor.zeros(2);
        Garbage.assertSteady("a call", () -> program.call("f", x, 1), () -> program.call("f", x, 10_000));
    }

    @Test
    void aFailureNamesTheCalleesLineAndTheCallersArgument() {
        String message = assertThrows(KernelException.class, () -> RUNS.program.call("passesOn", whole(2, 2)))
                .getMessage();

        assertTrue(message.startsWith("Sample.java:11: index 9 is outside axis 1 of tensor 'input'"), message);
        RUNS.agree("all", () -> List.of(whole(5, 3), 1));
    }

    @Test
    void aCalleeWhoseResultMustBeAConstantIsInlined() {
        RUNS.agree("needsAConstant", () -> List.of(whole(2, 2)));
    }

    @Test
    void aFacadeCallsTheKernelBehindIt() {
        Compiled program = Compiled.withoutWarnings(Sources.sample("""
                @HostKernel static int mark(Tensor x) { x.set(0, x.get(0) + 1); return 5; }
                @HostKernel static int facade(Tensor x) { return CompiledSample.mark(x); }
                @HostKernel static void f(Tensor x) { x.set(1, facade(x) + facade(x)); }
                """));
        Tensor x = Tensor.zeros(2);
        program.call("f", x);
        assertArrayEquals(new float[] {2, 10}, x.toArray());
        assertTrue(program.source("CompiledSample").contains("mark.run(x)"));
    }

    @Test
    void theChecksSeeThroughACall() {
        Compiled.assertErrors("""
                @HostKernel static void meet(Communicator comm) { comm.barrier(); }
                @HostKernel static void f(Communicator comm) { if (comm.rank() == 0) meet(comm); } // error: barrier
                """);
    }

    @Test
    void aKernelOfAnotherPackageIsCalledIfItCanBeNamed() {
        String imports = "import io.tilewright.*; import io.tilewright.annotations.*;";
        Compiled program = Compiled.withoutWarnings(
                Sources.exactly("far.Away", "package far; " + imports + """
                        public final class Away {
                          private Away() {}
                          public record Fill(Tensor x, float value) {}
                          @HostKernel public static void fill(Fill fill) { fill.x().fill(fill.value()); }
                          @HostKernel static void mark(Tensor x) { x.set(0, 1); }
                          public static void helper(Tensor x) { mark(x); }
                        }
                        """),
                Sources.sample(
                        "@HostKernel static void f(Tensor x) { far.Away.fill(new far.Away.Fill(x, 7)); far.Away.helper(x); }"));
        Tensor x = Tensor.zeros(2);
        program.call("f", x);

        assertArrayEquals(new float[] {1, 7}, x.toArray());
        assertTrue(program.source("CompiledSample").contains("new CompiledAway.FillFrame(this)"));
        assertFalse(program.source("CompiledSample").contains("MarkFrame"));
    }
}
