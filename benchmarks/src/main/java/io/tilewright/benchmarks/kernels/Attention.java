package io.tilewright.benchmarks.kernels;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.library.Functional;

/** The library's attention, on tensors that have a row for each position, with the heads side by side. */
public final class Attention {
    private Attention() {}

    @HostKernel
    public static void attend(Tensor q, Tensor k, Tensor v, Tensor out, int headWidth, boolean causal) {
        // A narrower last head takes a call of its own.
        for (Range cols : q.cols().split(Math.max(q.size(1) / headWidth, 1) * headWidth)) {
            int heads = Math.ceilDiv(cols.size(), headWidth);
            Functional.scaledDotProductAttention(
                    byHead(q, cols, heads),
                    byHead(k, cols, heads),
                    byHead(v, cols, heads),
                    causal,
                    byHead(out, cols, heads));
        }
    }

    private static Tensor byHead(Tensor x, Range cols, int heads) {
        return Functional.splitHeads(x.slice(1, cols), heads);
    }
}
