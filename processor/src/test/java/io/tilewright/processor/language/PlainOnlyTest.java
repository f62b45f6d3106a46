package io.tilewright.processor.language;

import io.tilewright.processor.testing.Compiled;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only the plain Java run has is an error in a kernel, and is never taken for a method of the same name. */
class PlainOnlyTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "x.store(r, r, t.toDouble().add(0.1).toFloat())",
                "x.store(r, r, n.and(n))",
                "x.store(r, r, n.neg())",
                "x.store(r, r, n.transpose())",
                "x.setInt(0, n.sum())",
                "x.setInt(0, t.lt(0).count())",
                "x.store(r, r, t.rowCumSum())",
                "x.store(r, r, randomInts(1, r, r))",
                "x.storeAdd(r, r, n)",
                "x.storeAdd(r, t.rowSum())",
                "x.scatterAdd(n, 1)",
                "f.push(n)",
                "x.store(r, r, f.popInts())"
            })
    void isRefused(String statement) {
        Compiled.assertErrors("""
                @VectorKernel static void k(Tensor x, Range r, Fifo f) {
                  Tile t = x.load(r, r);
                  IntTile n = x.loadInts(r, r);
                  %s; // error: [unsupported
                }""".formatted(statement));
    }
}
