package io.tilewright.library;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.require;
import static io.tilewright.Kernels.same;
import static io.tilewright.Kernels.where;
import static io.tilewright.library.Shapes.asMatrix;
import static io.tilewright.library.Shapes.lastAxis;
import static io.tilewright.library.Shapes.withLastAxis;

import io.tilewright.DType;
import io.tilewright.DoubleTile;
import io.tilewright.IntTile;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;

/**
 * Exact search in bounded memory. The chunks of a wave of points each name their nearest as candidates, side by side,
 * and those are merged with the nearest of the earlier waves.
 */
final class Neighbours {
    private static final int MOST_POINTS_IN_CHUNK = 1024;
    private static final int MOST_ELEMENTS_IN_CHUNK = 1 << 17;
    private static final int CHUNKS_IN_WAVE = 256;
    private static final int MOST_CANDIDATES = 1 << 20;

    /** For so few queries, differences are faster than a product of doubles. */
    private static final int FEW_QUERIES = 4;

    private static final double LEAST_LENGTH = 1e-8;

    /** A row for each query. Nearer points have a higher closeness, and among equals the indices rise. */
    record Candidates(Tensor closeness, Tensor indices) {}

    private Neighbours() {}

    @HostKernel
    static Tensor nearest(Tensor queries, Tensor points, int k, Metric metric) {
        requireOperands(queries, points, k);
        Tensor indices = withLastAxis(queries, k, DType.I32);
        nearest(queries, points, k, metric, withLastAxis(queries, k, DType.F32), indices);
        return indices;
    }

    @HostKernel
    static void nearest(Tensor queries, Tensor points, int k, Metric metric, Tensor scores, Tensor indices) {
        requireOperands(queries, points, k);
        require(scores.ndim() == queries.ndim(), "'scores' must have as many axes as 'queries'");
        require(indices.ndim() == queries.ndim(), "'indices' must have as many axes as 'queries'");
        require(lastAxis(scores).size() == k, "the last axis of 'scores' must have the size 'k'");
        require(lastAxis(indices).size() == k, "the last axis of 'indices' must have the size 'k'");
        require(indices.dtype() == DType.I32, "'indices' must be I32");
        for (int axis = 0; axis < queries.ndim() - 1; axis++) {
            same(queries.axis(axis), scores.axis(axis));
            same(queries.axis(axis), indices.axis(axis));
        }
        if (k > 0) {
            search(asMatrix(queries), points, metric, asMatrix(scores), asMatrix(indices));
        }
    }

    private static void requireOperands(Tensor queries, Tensor points, int k) {
        require(queries.ndim() > 0, "'queries' must have an axis");
        require(points.ndim() == 2, "'points' must be a matrix");
        require(queries.dtype() != DType.F64, "'queries' cannot be F64");
        require(points.dtype() != DType.F64, "'points' cannot be F64");
        same(lastAxis(queries), points.cols());
        require(k >= 0 && k <= points.size(0), "'k' must lie between 0 and the rows of 'points'");
    }

    @HostKernel
    static void search(Tensor queries, Tensor points, Metric metric, Tensor scores, Tensor indices) {
        int k = scores.size(1);
        int chunk = Math.clamp(MOST_ELEMENTS_IN_CHUNK / Math.max(points.size(1), 1), 1, MOST_POINTS_IN_CHUNK);
        int fromChunk = Math.min(k, chunk);
        int width = k + fromChunk * Math.min(CHUNKS_IN_WAVE, Math.ceilDiv(points.size(0), chunk));
        int batchSize = Math.max(1, Math.min(queries.size(0), MOST_CANDIDATES / width));
        Candidates found = new Candidates(Tensor.zeros(batchSize, width), Tensor.zeros(DType.I32, batchSize, width));
        for (Range batch : queries.rows().split(batchSize)) {
            Tensor asked = queries.slice(0, batch);
            for (Range wave : points.rows().split(chunk * CHUNKS_IN_WAVE)) {
                int earlier = Math.min(k, wave.start());
                grid(asked.rows(), wave.split(chunk), (rows, part) -> {
                    int column = earlier + (part.start() - wave.start()) / chunk * fromChunk;
                    propose(
                            asked,
                            points,
                            metric,
                            found,
                            rows,
                            part,
                            range(Math.min(k, part.size())).shift(column));
                });
                int count = earlier + wave.size() / chunk * fromChunk + Math.min(k, wave.size() % chunk);
                grid(asked.rows(), rows -> merge(found, rows, range(count), Math.min(k, count)));
            }
            grid(asked.rows(), rows -> report(found, metric, scores.slice(0, batch), indices.slice(0, batch), rows));
        }
    }

    /** Fills some columns of the candidates with the nearest of a part of the points. */
    @CubeKernel
    static void propose(
            Tensor queries, Tensor points, Metric metric, Candidates found, Range rows, Range part, Range columns) {
        Range cols = points.cols();
        if (metric == Metric.EUCLIDEAN && queries.size(0) <= FEW_QUERIES) {
            for (Range row : rows.split(1)) {
                Tile difference = points.load(part, cols).sub(queries.load(row.start(), cols));
                keep(difference.mul(difference).rowSum().neg().transpose(), found, row, part, columns);
            }
            return;
        }
        Tile closeness;
        if (metric == Metric.EUCLIDEAN) {
            closeness = squaredDistances(queries.loadDoubles(rows, cols), points.loadDoubles(part, cols))
                    .neg();
        } else {
            closeness = queries.load(rows, cols).matmul(points.load(part, cols).transpose());
            if (metric == Metric.COSINE) {
                Tile ofPoints = inverseLengths(points.load(part, cols)).transpose();
                closeness = closeness.mul(ofPoints).mul(inverseLengths(queries.load(rows, cols)));
            }
        }
        keep(closeness, found, rows, part, columns);
    }

    /** In floats, the three terms would cancel to noise for points that lie close together and far from the origin. */
    private static Tile squaredDistances(DoubleTile queries, DoubleTile points) {
        DoubleTile products = queries.matmul(points.transpose());
        DoubleTile ofQueries = queries.mul(queries).rowSum();
        DoubleTile ofPoints = points.mul(points).rowSum().transpose();
        return products.mul(-2).add(ofQueries).add(ofPoints).max(0).toFloat();
    }

    private static Tile inverseLengths(Tile vectors) {
        return vectors.mul(vectors).rowSum().sqrt().max(LEAST_LENGTH).reciprocal();
    }

    private static void keep(Tile closeness, Candidates found, Range rows, Range part, Range columns) {
        // A point with a NaN would otherwise be the nearest to every query.
        Tile ordered = where(closeness.isNaN(), Double.NEGATIVE_INFINITY, closeness);
        IntTile positions = ordered.rowArgTop(range(part.size()), columns.size());
        found.closeness().store(rows, columns, ordered.takeCols(positions));
        found.indices().store(rows, columns, positions.add(part.start()));
    }

    @VectorKernel
    static void merge(Candidates found, Range rows, Range columns, int k) {
        Tile closeness = found.closeness().load(rows, columns);
        IntTile positions = closeness.rowArgTop(columns, k);
        Tile highest = closeness.takeCols(positions);
        IntTile indices = found.indices().loadInts(rows, columns).takeCols(positions);
        found.closeness().store(rows, range(k), highest);
        found.indices().store(rows, range(k), indices);
    }

    @VectorKernel
    static void report(Candidates found, Metric metric, Tensor scores, Tensor indices, Range rows) {
        Range cols = scores.cols();
        Tile closeness = found.closeness().load(rows, cols);
        scores.store(rows, cols, metric == Metric.EUCLIDEAN ? closeness.abs().sqrt() : closeness);
        indices.store(rows, cols, found.indices().loadInts(rows, cols));
    }
}
