package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.util.function.Function;

/** The elements of a tensor that a load or store names, within bounds. The plain Java run moves them one by one. */
final class Region {
    private final View view;
    private final TileShape shape;
    private final Locator locator;

    private Region(View view, TileShape shape, Locator locator) {
        this.view = view;
        this.shape = shape;
        this.locator = locator;
    }

    static Region of(View matrix, Range rows, Range cols) {
        TileShape shape = TileShape.of(rows, cols);
        return of(matrix, rows.start(), cols.start(), shape);
    }

    static Region of(View matrix, int row, Range cols) {
        TileShape shape = TileShape.row(Axis.of(cols, "cols"));
        return of(matrix, row, cols.start(), shape);
    }

    static Region of(View matrix, Range rows, int col) {
        TileShape shape = TileShape.column(Axis.of(rows, "rows"));
        return of(matrix, rows.start(), col, shape);
    }

    private static Region of(View matrix, int row, int col, TileShape shape) {
        matrix.requireRegion(row, shape.height(), col, shape.width(), null);
        return new Region(matrix, shape, (i, j) -> matrix.indexOf(row + i, col + j));
    }

    static Region ofVector(View vector, Range range, boolean asRow) {
        Axis axis = Axis.of(range, "range");
        vector.requireVectorRun(range.start(), range.size(), null);
        TileShape shape = asRow ? TileShape.row(axis) : TileShape.column(axis);
        return new Region(vector, shape, (i, j) -> vector.offset() + (range.start() + i + j) * vector.stride(0));
    }

    /** Part of a vector, as a row or a column to match the tile that will be stored there. */
    static Region ofVectorFor(View vector, Range range, TileShape tile) {
        if (!tile.rows().unit() && !tile.cols().unit()) {
            throw Errors.of("a store to a vector needs a row or a column, but a tile of " + tile + " has no unit axis");
        }
        return ofVector(vector, range, tile.rows().unit());
    }

    /** The rows that a column of indices names. */
    static Region ofRows(View matrix, IntTile indexColumn, Range cols) {
        TileShape indices = required(indexColumn, "indexColumn").shape();
        if (!indices.cols().unit()) {
            throw Errors.of("the indices must be a column, whose column axis is a unit axis, but they are " + indices);
        }
        TileShape shape = new TileShape(indices.rows(), Axis.of(cols, "cols"));
        matrix.requireRegion(0, 0, cols.start(), cols.size(), null);
        indices.forEach((i, _) -> matrix.requireIndex(0, indexColumn.at(i, 0), null));
        return new Region(matrix, shape, (i, j) -> matrix.indexOf(indexColumn.at(i, 0), cols.start() + j));
    }

    static Tile loadPadded(View matrix, Range rows, Range cols, float fill) {
        TileShape shape = TileShape.of(rows, cols);
        return Access.call(matrix, () -> {
            int height = matrix.rows(null);
            int width = matrix.cols(null);
            matrix.requireTileType(null);
            Storage memory = matrix.readable(null);
            return Tile.generate(shape, (i, j) -> {
                int row = rows.start() + i;
                int col = cols.start() + j;
                return row >= 0 && row < height && col >= 0 && col < width
                        ? memory.getFloat(matrix.indexOf(row, col))
                        : fill;
            });
        });
    }

    Tile load() {
        return read(false, memory -> Tile.generate(shape, (i, j) -> memory.getFloat(locator.at(i, j))));
    }

    IntTile loadInts() {
        return read(true, memory -> IntTile.generate(shape, (i, j) -> (int) memory.getBits(locator.at(i, j))));
    }

    void store(Tile tile) {
        requireSizes("store", required(tile, "tile").shape());
        write(false, (memory, index, i, j) -> memory.setFloat(index, tile.at(i, j)));
    }

    void store(IntTile tile) {
        requireSizes("store", required(tile, "tile").shape());
        write(true, (memory, index, i, j) -> memory.setLong(index, tile.at(i, j)));
    }

    void add(String operation, Tile tile) {
        requireSizes(operation, required(tile, "tile").shape());
        write(false, (memory, index, i, j) -> memory.setFloat(index, memory.getFloat(index) + tile.at(i, j)));
    }

    private void requireSizes(String operation, TileShape tile) {
        Errors.requireSame(shape.height(), tile.height(), "the row counts of " + operation);
        Errors.requireSame(shape.width(), tile.width(), "the column counts of " + operation);
    }

    private <T> T read(boolean ints, Function<Storage, T> reader) {
        return Access.call(view, () -> {
            requireType(ints);
            return reader.apply(view.readable(null));
        });
    }

    private void write(boolean ints, ElementWriter writer) {
        Access.run(view, () -> {
            requireType(ints);
            Storage memory = view.writable(null);
            long step = view.stride(view.ndim(null) - 1);
            for (int i = 0; i < shape.height() && shape.width() > 0; i++) {
                PlainGrid.wrote(memory, locator.at(i, 0), step, shape.width());
            }
            shape.forEach((i, j) -> writer.write(memory, locator.at(i, j), i, j));
        });
    }

    private void requireType(boolean ints) {
        if (ints) {
            view.requireIntTileType(null);
        } else {
            view.requireTileType(null);
        }
    }

    /** Where in the storage an element of the tile lies. */
    private interface Locator {
        long at(int i, int j);
    }

    private interface ElementWriter {
        void write(Storage memory, long index, int i, int j);
    }
}
