package io.tilewright.internal.plain;

import io.tilewright.internal.memory.Ranges;
import java.util.Arrays;

/** The product of two tiles, a row at a time, summed in doubles. */
public final class MatrixProduct implements PlainTile.Values {
    /** Terms are summed in runs of this many, so that 2^20 of them pass through only 2^11 roundings each. */
    private static final int RUN = 1 << 10;

    private final PlainTile left;
    private final double[] right;
    private final double[] row;
    private final double[] partial;

    private MatrixProduct(PlainTile left, PlainTile right) {
        TileShape shape = right.shape();
        double[] values = shape.allocate(double[]::new);
        shape.forEach((k, j) -> values[shape.index(k, j)] = right.at(k, j));
        this.left = left;
        this.right = values;
        // With no rows the product is empty, however wide.
        TileShape oneRow = new TileShape(Axis.ofSize(Math.min(1, left.shape().height())), shape.cols());
        row = oneRow.allocate(double[]::new);
        partial = oneRow.allocate(double[]::new);
    }

    public static PlainTile of(PlainTile left, PlainTile right) {
        Ranges.same(left.shape().width(), right.shape().height(), "the inner sizes of matmul", null);
        TileShape shape = new TileShape(left.shape().rows(), right.shape().cols());
        return PlainTile.of(left.type(), shape, new MatrixProduct(left, right));
    }

    @Override
    public double at(int i, int j) {
        if (j == 0) {
            computeRow(i);
        }
        return row[j];
    }

    private void computeRow(int i) {
        int depth = left.shape().width();
        Arrays.fill(row, 0);
        for (int start = 0; start < depth; start += RUN) {
            Arrays.fill(partial, 0);
            for (int k = start; k < Math.min(depth, start + RUN); k++) {
                addScaled(partial, left.at(i, k), right, k * row.length);
            }
            addScaled(row, 1, partial, 0);
        }
    }

    private static void addScaled(double[] sums, double factor, double[] terms, int from) {
        for (int j = 0; j < sums.length; j++) {
            sums[j] += factor * terms[from + j];
        }
    }
}
