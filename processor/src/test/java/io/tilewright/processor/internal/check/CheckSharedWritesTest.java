package io.tilewright.processor.internal.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import io.tilewright.processor.internal.lower.Simplify;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Ir;
import io.tilewright.processor.testing.Sources;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckSharedWritesTest {
    private static Compilation check(String members) {
        return Ir.run(
                (kernel, diagnostics) -> CheckSharedWrites.run(Simplify.beforeShapes(kernel), diagnostics),
                Sources.sample(members));
    }

    @Test
    void blocksThatWriteOnePlaceGetAWarning() {
        Errors.assertMarkedWarnings(check("""
        @VectorKernel static float sum(Tensor x, Range r) { return x.loadAsRow(r).sum(); }
        @VectorKernel static void add(Tensor x, Tensor total, Range r) { total.set(0, total.get(0) + sum(x, r)); }
        @VectorKernel static void columns(Tensor x, Tensor y, Range r) { y.storeAdd(range(1), x.cols(), x.load(r, x.cols()).colSum()); }
        @CubeKernel static void product(Tensor a, Tensor c, Range i, Range k) { c.storeAdd(i, i, a.load(i, k).matmul(a.load(k, i))); }
        @HostKernel static void f(Tensor x, Tensor total, int slot) {
          Blocks blocks = x.axis(0).split(8);
          grid(blocks, r -> total.set(slot, sum(x, r))); // warning: [shared-write] all 'total' gridSum(blocks indexOf gridSum
          grid(x.axis(0), r -> total.set(slot, sum(x, r))); // warning: [shared-write]
          gridSum(x.axis(0), r -> { total.set(slot, 1); return sum(x, r); }); // warning: [shared-write]
          grid(blocks, r -> add(x, total, r)); // warning: [shared-write] Sample.java:2
          grid(blocks, r -> columns(x, total, r)); // warning: [shared-write]
          grid(blocks, r -> total.select(0, slot).fill(r.size())); // warning: [shared-write]
          grid(blocks, blocks, (i, k) -> product(x, total, i, k)); // warning: [shared-write] several
          grid(blocks, r -> {
            for (int i = r.start(); i < r.end(); i++) total.set(0, total.get(0) + x.get(i)); // warning: [shared-write]
            if (sum(x, r) > total.get(1)) total.set(1, sum(x, r)); // warning: [shared-write]
          });
        }
        @HostKernel static void caller(Tensor x) { f(x, x, 0); }
        """));
    }

    @Test
    void placesOfTheirOwnASingleWriterAndSuppressionGetNone() {
        Compilation compilation = check("""
        @SuppressWarnings("shared-write") static void mark(Tensor flag) { flag.set(0, 1); }
        static void note(Tensor flag) { flag.set(0, 1); }
        @HostKernel static void f(Tensor x, Tensor y, Tensor places) {
          Blocks blocks = x.axis(0).split(8);
          grid(blocks, r -> y.set(blocks.indexOf(r), 1));
          grid(blocks, r -> y.slice(0, r).fill(0));
          grid(blocks, r -> y.set(places.getInt(r.start()), 1));
          grid(blocks, r -> { for (int i = r.start(); i < r.end(); i += 2) y.set(i, 1); });
          grid(blocks, r -> { if (r.start() != 0) return; y.set(0, y.get(0) + 1); });
          grid(blocks, r -> { if (x.get(r.start()) < 0) y.set(0, r.start()); });
          grid(blocks, r -> Tensor.zeros(1).set(0, 1));
          grid(range(4).split(8), r -> y.set(0, 1));
          grid(blocks, x.cols().split(x.cols().size()), (r, c) -> y.set(r.start(), 1));
          grid(blocks, r -> mark(y));
        }
        @SuppressWarnings({"unused", "shared-write"})
        @HostKernel static void g(Tensor y) { grid(y.axis(0).split(8), r -> note(y)); }
        """);
        assertEquals(List.of(), compilation.errors());
        assertEquals(
                List.of(),
                compilation.warnings().stream()
                        .filter(warning -> warning.getLineNumber() > 0)
                        .toList());
    }
}
