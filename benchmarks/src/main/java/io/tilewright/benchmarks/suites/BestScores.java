package io.tilewright.benchmarks.suites;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Work;
import java.util.Map;
import java.util.SplittableRandom;

/** Finds the indices of the ten best scores, against a heap in a plain array that most scores never enter. */
final class BestScores {
    static final int SCORES = 200_000;
    static final int BEST = 10;

    private BestScores() {}

    static Match match() {
        Tensor tensor =
                Tensor.wrap(new SplittableRandom(1).doubles(SCORES).toArray()).to(DType.F32);
        float[] scores = tensor.toArray();
        Tensor ours = Tensor.wrap(new int[BEST]);
        int[] theirs = new int[BEST];
        return new Match(
                Contender.of(() -> CompiledBestScores.find(tensor, ours), ours::toArray),
                Map.of("a plain heap", Contender.of(() -> plainly(scores, theirs), Tensor.wrap(theirs)::toArray)),
                0,
                new Work.Bytes((long) Float.BYTES * SCORES));
    }

    @VectorKernel
    static void find(Tensor scores, Tensor best) {
        Range all = scores.axis(0);
        best.store(best.axis(0), scores.loadAsRow(all).rowArgTop(all, best.size(0)));
    }

    /** The heap holds indices, and its root is the one with the lowest score. It ends up sorted, best first. */
    private static void plainly(float[] scores, int[] heap) {
        for (int i = heap.length - 1; i >= 0; i--) {
            sink(scores, heap, heap.length, i, i);
        }
        for (int i = nextAbove(scores, heap.length, scores[heap[0]]);
                i < scores.length;
                i = nextAbove(scores, i + 1, scores[heap[0]])) {
            sink(scores, heap, heap.length, 0, i);
        }
        for (int last = heap.length - 1; last > 0; last--) {
            int worst = heap[0];
            sink(scores, heap, last, 0, heap[last]);
            heap[last] = worst;
        }
    }

    private static int nextAbove(float[] scores, int from, float threshold) {
        for (int i = from; i < scores.length; i++) {
            if (scores[i] > threshold) {
                return i;
            }
        }
        return scores.length;
    }

    private static void sink(float[] scores, int[] heap, int size, int hole, int index) {
        int parent = hole;
        for (int child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
            if (child + 1 < size && scores[heap[child + 1]] < scores[heap[child]]) {
                child++;
            }
            if (scores[index] <= scores[heap[child]]) {
                break;
            }
            heap[parent] = heap[child];
            parent = child;
        }
        heap[parent] = index;
    }
}
