package io.tilewright.benchmarks.suites;

import static io.tilewright.Kernels.grid;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Work;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.lucene.util.VectorUtil;

/** Scores vectors of bytes against a query in exact ints, as a search engine does, against Lucene's vector code. */
final class ByteDotProducts {
    static final int VECTORS = 2000;

    private ByteDotProducts() {}

    static Match match(int length) {
        SplittableRandom random = new SplittableRandom(1);
        byte[] query = new byte[length];
        random.nextBytes(query);
        byte[][] apart = new byte[VECTORS][length];
        byte[] together = new byte[VECTORS * length];
        for (int i = 0; i < VECTORS; i++) {
            random.nextBytes(apart[i]);
            System.arraycopy(apart[i], 0, together, i * length, length);
        }
        Tensor vectors = Tensor.wrap(together, VECTORS, length);
        Tensor asked = Tensor.wrap(query);
        Tensor ours = Tensor.wrap(new int[VECTORS]);
        int[] theirs = new int[VECTORS];
        return new Match(
                Contender.of(() -> CompiledByteDotProducts.score(vectors, asked, ours), ours::toArray),
                Map.of(
                        "Lucene's VectorUtil",
                        Contender.of(() -> inLucene(apart, query, theirs), Tensor.wrap(theirs)::toArray)),
                0,
                new Work.Bytes(together.length));
    }

    @HostKernel
    static void score(Tensor vectors, Tensor query, Tensor scores) {
        grid(vectors.rows(), rows -> scoreRows(vectors, query, scores, rows));
    }

    @VectorKernel
    static void scoreRows(Tensor vectors, Tensor query, Tensor scores, Range rows) {
        Range cols = vectors.cols();
        scores.store(
                rows,
                vectors.loadInts(rows, cols).mul(query.loadIntsAsRow(cols)).rowSum());
    }

    private static void inLucene(byte[][] vectors, byte[] query, int[] scores) {
        for (int i = 0; i < scores.length; i++) {
            scores[i] = VectorUtil.dotProduct(vectors[i], query);
        }
    }
}
