package io.tilewright.processor.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.processor.testing.Compiled;
import org.junit.jupiter.api.Test;

/** The smallest form of each bug that the fuzzer has found. */
class FuzzRegressionTest {
    @Test
    void aTileIsAddedToATensorAndReducedInOneLoop() {
        Compiled compiled = Compiled.sample("""
                @VectorKernel static float kernel(Tensor x) {
                  Tile doubled = x.load(x.rows(), x.cols()).mul(2);
                  x.storeAdd(x.rows(), x.cols(), doubled);
                  return doubled.sum();
                }""");
        Tensor x = Tensor.of(new float[][] {{1, 2}, {3, 4}});

        assertEquals(20f, compiled.call("kernel", x));
        assertArrayEquals(new float[] {3, 6, 9, 12}, x.toArray());
    }

    @Test
    void bothRunsPlaceALeftoverTileAtItsFifo() {
        Compiled compiled = Compiled.sample("""
                @HostKernel static void kernel(boolean pops) {
                  Fifo tiles = fifo(1);
                  concurrently(() -> stage(tiles, pops));
                }
                @VectorKernel static void stage(Fifo tiles, boolean pops) {
                  tiles.push(zeros(range(1), range(1)));
                  if (pops) tiles.pop();
                }""");

        String plain = assertThrows(KernelException.class, () -> compiled.plain("kernel", false))
                .getMessage();
        String generated = assertThrows(KernelException.class, () -> compiled.call("kernel", false))
                .getMessage();
        assertTrue(plain.startsWith("Sample.java:2: "), plain);
        assertTrue(generated.startsWith("Sample.java:2: "), generated);
    }

    @Test
    void aMaskFromConstantDoublesChoosesBetweenFloats() {
        Compiled compiled = Compiled.sample("""
                @VectorKernel static void kernel(Tensor x, int n) {
                  Range c = x.axis(0);
                  x.store(c, where(fullRow(c, n).toDouble().gt(0), x.loadAsRow(c).add(n), 0));
                }""");
        Tensor x = Tensor.zeros(9);

        compiled.call("kernel", x, 2);
        assertArrayEquals(new float[] {2, 2, 2, 2, 2, 2, 2, 2, 2}, x.toArray());
    }
}
