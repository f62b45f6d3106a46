package io.tilewright.processor.programs;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DeadlockException;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.processor.testing.Compiled;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pipelines compiled by the processor, against their plain Java run. */
class FifoProgramsTest {
    private static final Compiled PROGRAMS = Forked.sample("""
      @VectorKernel static void emit(Tensor x, Range rows, Range cols, int step, Fifo out) {
        for (Range part : rows.split(step)) out.push(x.load(part, cols));
      }
      @VectorKernel static void collect(Fifo in, Tensor y, Range rows, Range cols, int step, float scale) {
        for (Range part : rows.split(step)) y.store(part, cols, in.pop().mul(scale));
      }
      @HostKernel static void relay(Tensor x, Tensor y) {
        Fifo spare = fifo(2);
        Fifo narrow = fifo(1);
        Fifo wide = fifo(3);
        concurrently(
            () -> collect(wide, y, y.rows(), y.cols(), 2, 3),
            () -> delayed(narrow, wide, y.rows().split(2).count()),
            () -> emit(x, x.rows(), x.cols(), 2, narrow));
      }
      @VectorKernel static void delayed(Fifo in, Fifo out, int count) {
        if (count == 0) return;
        Tile first = in.pop();
        Tile held = first;
        for (int i = 1; i < count; i++) {
          Tile next = in.pop();
          out.push(held.add(first.colSum()));
          held = next;
        }
        out.push(held);
      }

      @VectorKernel static void echo(Tensor x, Fifo line, Tensor y) {
        for (int i = 0; i < 3; i++) line.push(fullRow(x.cols(), i));
        for (int i = 0; i < x.size(0); i++) {
          Tile mixed = x.load(i, x.cols()).sub(line.pop());
          line.push(mixed);
          y.store(i, y.cols(), mixed);
        }
        for (int i = 0; i < 3; i++) line.pop();
      }
      @HostKernel static void delayLine(Tensor x, Tensor y) {
        Fifo line = fifo(3);
        for (int pass = 0; pass < 2; pass++) concurrently(() -> echo(x, line, y), () -> {});
      }

      @CubeKernel static void gram(Tensor x, Range rows, Fifo out, Fifo back, Tensor y) {
        Tile acc = zeros(rows, x.cols());
        for (Range keys : x.rows().split(5)) {
          Tile block = x.load(keys, x.cols());
          out.push(x.load(rows, x.cols()).matmul(block.transpose()));
          acc = acc.add(back.pop().matmul(block));
        }
        y.store(rows, y.cols(), acc);
      }
      @VectorKernel static void clip(Fifo in, Fifo out, int count, float limit) {
        for (int i = 0; i < count; i++) out.push(in.pop().min(limit).max(0));
      }
      @HostKernel static void rowLanes(Tensor x, Tensor y) {
        int count = x.rows().split(5).count();
        grid(x.rows().split(4), rows -> {
          Fifo out = fifo(1).splitRows(3);
          Fifo back = fifo(2).splitRows(3);
          concurrently(
              () -> clip(out.lane(2), back.lane(2), count, 9),
              () -> gram(x, rows, out, back, y),
              () -> { for (int i = 0; i < count; i++) { clip(out.lane(0), back.lane(0), 1, 3); clip(out.lane(1), back.lane(1), 1, 5); } });
        });
      }
      @HostKernel static void colLanes(Tensor x, Tensor y) {
        int count = x.rows().split(5).count();
        Fifo out = fifo(2).splitCols(2);
        Fifo back = fifo(1).splitCols(2);
        concurrently(
            () -> gram(x, x.rows(), out, back, y),
            () -> clip(out.lane(0), back.lane(0), count, 2),
            () -> clip(out.lane(1), back.lane(1), count, 7));
      }
      @HostKernel static void fanOut(Tensor x, Tensor y) {
        Tensor other = Tensor.zeros(x.size(0), x.size(1));
        Fifo copies = fifo(2).fanOut(2);
        concurrently(
            () -> collect(copies.lane(1), other, x.rows(), x.cols(), 3, 5),
            () -> emit(x, x.rows(), x.cols(), 3, copies),
            () -> collect(copies.lane(0), y, x.rows(), x.cols(), 3, 2));
        subtract(other, y);
      }
      @VectorKernel static void subtract(Tensor x, Tensor y) {
        y.storeAdd(y.rows(), y.cols(), x.load(x.rows(), x.cols()).neg());
      }

      @HostKernel static void gated(Tensor x, Tensor y, int pushed, int popped, int divisor) {
        Fifo rows = fifo(2);
        Fifo gate = fifo(1);
        concurrently(
            () -> { emit(x, range(pushed), x.cols(), 1, rows); emit(x, range(1), x.cols(), 1, gate); },
            () -> { collect(gate, y, range(1), y.cols(), 1, 1); collect(rows, y, range(popped), y.cols(), 1, 6 / divisor); });
      }
      """);

    private static final List<String> PIPELINES = List.of("relay", "delayLine", "rowLanes", "colLanes", "fanOut");

    @Test
    void pipelinesMatchThePlainRun() {
        comparePipelines();
    }

    private static void comparePipelines() {
        for (String kernel : PIPELINES) {
            for (int rows : new int[] {0, 1, 6, 21}) {
                Tensor x = Samples.numbers(rows, rows, 19);
                Tensor expected = Tensor.zeros(rows, 19);
                Tensor actual = Tensor.zeros(rows, 19);
                PROGRAMS.plain(kernel, x, expected);
                PROGRAMS.call(kernel, x, actual);
                assertArrayEquals(expected.toArray(), actual.toArray(), 0, kernel + " on " + rows + " rows");
            }
        }
    }

    @Test
    void failuresAreExplainedAndLeaveNothingBehind() {
        provokeFailures();
    }

    private static void provokeFailures() {
        assertFails(DeadlockException.class, 3, 3, 1, "rows", "gate", "Sample.java:2", "Sample.java:5");
        assertFails(DeadlockException.class, 1, 2, 1, "rows", "Sample.java:5");
        assertFails(KernelException.class, 2, 1, 1, "rows", "Sample.java:");
        assertFails(KernelException.class, -1, 1, 1, "Sample.java:");
        assertFails(ArithmeticException.class, 2, 2, 0);
    }

    private static void assertFails(
            Class<? extends Throwable> type, int pushed, int popped, int divisor, String... words) {
        Tensor x = Samples.numbers(1, 3, 5);
        Tensor y = Tensor.zeros(3, 5);
        Throwable failure = assertThrows(type, () -> PROGRAMS.call("gated", x, y, pushed, popped, divisor));
        assertEquals(type, failure.getClass());
        Stream.of(words).forEach(word -> assertTrue(failure.getMessage().contains(word), failure.getMessage()));
        assertEquals(
                type,
                assertThrows(type, () -> PROGRAMS.plain("gated", x, y, pushed, popped, divisor))
                        .getClass());

        Tensor fresh = Samples.numbers(2, 2, 5);
        Tensor copy = Tensor.zeros(2, 5);
        PROGRAMS.call("gated", fresh, copy, 2, 2, 6);
        assertArrayEquals(fresh.toArray(), copy.toArray());
    }

    @Test
    void allHoldsWithAThreadForEachStage(@TempDir Path folder) throws Exception {
        new Forked(PROGRAMS, FifoProgramsTest.class).run(folder, List.of(), "-Dtilewright.stages=threads");
    }

    /** The schedule is fixed when a JVM starts. */
    public static void main(String[] args) {
        comparePipelines();
        provokeFailures();
    }
}
