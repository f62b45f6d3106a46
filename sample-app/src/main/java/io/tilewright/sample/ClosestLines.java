package io.tilewright.sample;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.library.Functional;
import io.tilewright.library.Metric;
import io.tilewright.sample.Embedder.Embedded;
import io.tilewright.sample.text.Line;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Keeps the lines that lie closest to a query, and forgets the rest. */
final class ClosestLines implements Embedder.Sink {
    private record Match(double score, Line line) {}

    private final float[] query;
    private final int limit;
    private final TreeSet<Match> best = new TreeSet<>(Comparator.comparingDouble(Match::score)
            .reversed()
            .thenComparingLong(match -> match.line().number()));

    ClosestLines(float[] query, int limit) {
        this.query = query;
        this.limit = limit;
    }

    @Override
    public void accept(List<Embedded> batch) {
        if (batch.isEmpty()) {
            return;
        }
        Tensor points = Tensor.of(batch.stream().map(Embedded::embedding).toArray(float[][]::new));
        int count = Math.min(limit, batch.size());
        Tensor scores = Tensor.zeros(count);
        Tensor indices = Tensor.zeros(DType.I32, count);
        Functional.nearest(Tensor.wrap(query), points, count, Metric.COSINE, scores, indices);
        for (int i = 0; i < count; i++) {
            best.add(new Match(scores.get(i), batch.get(indices.getInt(i)).line()));
            if (best.size() > limit) {
                best.pollLast();
            }
        }
    }

    boolean isEmpty() {
        return best.isEmpty();
    }

    /** Prints each line's score, number and text, the closest first. */
    void print(Streams streams) throws IOException {
        for (Match match : best) {
            streams.println(
                    "%.4f\t%d\t%s",
                    match.score(), match.line().number(), match.line().text());
        }
    }
}
