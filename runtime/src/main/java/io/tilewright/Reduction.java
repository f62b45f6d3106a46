package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

/** The reductions of the plain Java run, which fold from the first element to the last. */
enum Reduction {
    SUM(0),
    PRODUCT(1),
    MAX(Float.NEGATIVE_INFINITY),
    MIN(Float.POSITIVE_INFINITY);

    private final float identity;

    Reduction(float identity) {
        this.identity = identity;
    }

    Tile ofRows(Tile tile) {
        return Tile.generate(TileShape.column(tile.shape().rows()), (i, _) -> {
            float result = identity;
            for (int j = 0; j < tile.shape().width(); j++) {
                result = fold(result, tile.at(i, j));
            }
            return result;
        });
    }

    Tile ofColumns(Tile tile) {
        return ofRows(tile.transpose()).transpose();
    }

    float ofAll(Tile tile) {
        return ofColumns(ofRows(tile)).at(0, 0);
    }

    /** For each row, the index in {@code cols} of the first NaN, or else of the first element that no other beats. */
    static IntTile firstExtremes(String operation, Tile tile, Range cols, Tile.Comparison beats) {
        int width = tile.shape().width();
        Errors.requireSame(width, required(cols, "cols").size(), "the column counts of " + operation);
        return IntTile.generate(TileShape.column(tile.shape().rows()), (i, _) -> {
            int best = 0;
            for (int j = 1; j < width && !Float.isNaN(tile.at(i, best)); j++) {
                if (Float.isNaN(tile.at(i, j)) || beats.holds(tile.at(i, j), tile.at(i, best))) {
                    best = j;
                }
            }
            return width == 0 ? -1 : cols.start() + best;
        });
    }

    private float fold(float a, float b) {
        return switch (this) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case MAX -> Math.max(a, b);
            case MIN -> Math.min(a, b);
        };
    }
}
