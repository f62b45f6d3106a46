package io.tilewright.internal.plain;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;
import java.util.stream.IntStream;

/** Orders the elements of each row. NaN comes first, the two zeros are equal, and ties go to the lower position. */
public enum Ranking {
    LARGEST_FIRST,
    SMALLEST_FIRST;

    /** The column of the index in {@code cols} of each row's first element in this order; -1 for an empty row. */
    public PlainTile firstIndices(String operation, PlainTile tile, Extent cols) {
        int width = requireWidth(operation, tile, cols);
        return PlainTile.of(ValueType.INT, TileShape.column(tile.shape().rows()), (i, _) -> {
            int best = 0;
            for (int j = 1; j < width; j++) {
                if (compare(tile.at(i, j), tile.at(i, best)) < 0) {
                    best = j;
                }
            }
            return width == 0 ? -1 : cols.start() + best;
        });
    }

    /** Each row's {@code k} largest elements, and negative infinity past its length. */
    public static PlainTile top(PlainTile tile, int k) {
        PlainTile positions = LARGEST_FIRST.leading("rowTop", tile, k);
        long padding = tile.type().encode(Double.NEGATIVE_INFINITY);
        return new PlainTile(
                tile.type(),
                positions.shape(),
                (i, j) -> j < tile.shape().width() ? tile.bits(i, positions.intAt(i, j)) : padding);
    }

    /** The indices in {@code cols} of the elements of {@link #top}, and -1 past a row's length. */
    public static PlainTile topIndices(PlainTile tile, Extent cols, int k) {
        int width = requireWidth("rowArgTop", tile, cols);
        PlainTile positions = LARGEST_FIRST.leading("rowArgTop", tile, k);
        return PlainTile.of(
                ValueType.INT, positions.shape(), (i, j) -> j < width ? cols.start() + positions.intAt(i, j) : -1);
    }

    private PlainTile leading(String operation, PlainTile tile, int k) {
        if (k < 0) {
            throw Fault.at(null, "the k of " + operation + " must not be negative, but is " + k);
        }
        return new PlainTile(ValueType.INT, new TileShape(tile.shape().rows(), Axis.ofSize(k)), new PlainTile.Bits() {
            private int[] order = {};

            @Override
            public long at(int i, int j) {
                if (j == 0) {
                    order = sortedPositions(tile, i);
                }
                return j < order.length ? order[j] : -1;
            }
        });
    }

    private int[] sortedPositions(PlainTile tile, int row) {
        return IntStream.range(0, tile.shape().width())
                .boxed()
                .sorted((a, b) -> compare(tile.at(row, a), tile.at(row, b)))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private int compare(double a, double b) {
        // Double.compare takes NaN for the largest, and adding 0 turns -0 into +0.
        return this == LARGEST_FIRST ? Double.compare(b + 0, a + 0) : Double.compare(-b + 0, -a + 0);
    }

    private static int requireWidth(String operation, PlainTile tile, Extent cols) {
        Ranges.same(tile.shape().width(), cols.size(), "the column counts of " + operation, null);
        return cols.size();
    }
}
