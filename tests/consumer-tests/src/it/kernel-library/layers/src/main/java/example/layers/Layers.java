package example.layers;

import example.layers.hidden.Totals;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.KernelLibrary;
import io.tilewright.annotations.VectorKernel;

@KernelLibrary
public final class Layers {
    public enum Divisor {
        SUM,
        LARGEST
    }

    public static Tile normalized(Tile t, Divisor divisor) {
        return t.div(Totals.of(t, divisor == Divisor.SUM ? Totals.Fold.SUM : Totals.Fold.MAX));
    }

    @VectorKernel
    public static void negate(Tensor x, Range rows) {
        x.store(rows, x.cols(), x.load(rows, x.cols()).neg());
    }
}
