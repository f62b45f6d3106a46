package io.tilewright.internal.plain;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;

/** The elements of a tensor that a load or store names, within bounds. They move one by one, in row-major order. */
public final class Selection {
    private final View view;
    private final TileShape shape;
    private final Locator locator;
    /** Whether the elements of a row may lie anywhere, rather than in turn along the tensor's last axis. */
    private final boolean scattered;

    private Selection(View view, TileShape shape, Locator locator, boolean scattered) {
        this.view = view;
        this.shape = shape;
        this.locator = locator;
        this.scattered = scattered;
    }

    public static Selection of(View matrix, Extent rows, Extent cols) {
        matrix.requireRegion(rows.start(), rows.size(), cols.start(), cols.size(), null);
        Locator locator = (i, j) -> matrix.indexOf(rows.start() + i, cols.start() + j);
        return new Selection(matrix, TileShape.of(rows, cols), locator, false);
    }

    public static Selection asRow(View vector, Extent range) {
        return ofVector(vector, range, TileShape.row(range.axis()));
    }

    public static Selection asColumn(View vector, Extent range) {
        return ofVector(vector, range, TileShape.column(range.axis()));
    }

    /** Part of a vector, as a row or a column to match the tile that will be stored there. */
    public static Selection toHold(View vector, Extent range, PlainTile tile) {
        TileShape shape = tile.shape();
        if (!shape.rows().unit() && !shape.cols().unit()) {
            throw Fault.at(
                    null, "a store to a vector needs a row or a column, but a tile of " + shape + " has no unit axis");
        }
        return shape.rows().unit() ? asRow(vector, range) : asColumn(vector, range);
    }

    /** The rows that a column of indices names. */
    public static Selection ofRows(View matrix, PlainTile indexColumn, Extent cols) {
        TileShape indices = indexColumn.shape();
        if (!indices.cols().unit()) {
            throw Fault.at(
                    null, "the indices must be a column, whose column axis is a unit axis, but they are " + indices);
        }
        matrix.requireRegion(0, 0, cols.start(), cols.size(), null);
        requireIndices(matrix, indexColumn);
        Locator locator = (i, j) -> matrix.indexOf(indexColumn.intAt(i, 0), cols.start() + j);
        return new Selection(matrix, new TileShape(indices.rows(), cols.axis()), locator, false);
    }

    /** The elements of a vector that a tile of indices names. */
    public static Selection ofElements(View vector, PlainTile indices) {
        vector.requireVectorRun(0, 0, null);
        requireIndices(vector, indices);
        return new Selection(vector, indices.shape(), (i, j) -> indexOf(vector, indices.intAt(i, j)), true);
    }

    public static PlainTile loadPadded(ValueType type, View matrix, Extent rows, Extent cols, double fill) {
        return Confinement.call(matrix, () -> {
            int height = matrix.rows(null);
            int width = matrix.cols(null);
            type.requireLoadable(matrix);
            Storage memory = matrix.readable(null);
            return new PlainTile(type, TileShape.of(rows, cols), (i, j) -> {
                int row = rows.start() + i;
                int col = cols.start() + j;
                return row >= 0 && row < height && col >= 0 && col < width
                        ? type.read(memory, matrix.indexOf(row, col))
                        : type.encode(fill);
            });
        });
    }

    public PlainTile load(ValueType type) {
        return Confinement.call(view, () -> {
            type.requireLoadable(view);
            Storage memory = view.readable(null);
            return new PlainTile(type, shape, (i, j) -> type.read(memory, locator.at(i, j)));
        });
    }

    public void store(String operation, PlainTile tile) {
        requireSizes(operation, tile.shape());
        write(tile, tile.type()::write);
    }

    public void add(String operation, PlainTile tile) {
        requireSizes(operation, tile.shape());
        write(tile, tile.type()::add);
    }

    /** Adds {@code amount} to an element each time that it is named. */
    public void count(int amount) {
        ValueType.require(view.type(null) == DType.I32, view, "a scatterAdd of an int counts into I32");
        write(PlainTile.scalar(ValueType.INT, amount), ValueType.INT::add);
    }

    private static Selection ofVector(View vector, Extent range, TileShape shape) {
        vector.requireVectorRun(range.start(), range.size(), null);
        return new Selection(vector, shape, (i, j) -> indexOf(vector, range.start() + i + j), false);
    }

    private static long indexOf(View vector, int element) {
        return vector.offset() + element * vector.stride(0);
    }

    private static void requireIndices(View tensor, PlainTile indices) {
        indices.shape().forEach((i, j) -> tensor.requireIndex(0, indices.intAt(i, j), null));
    }

    private void requireSizes(String operation, TileShape tile) {
        Ranges.same(shape.height(), tile.height(), "the row counts of " + operation, null);
        Ranges.same(shape.width(), tile.width(), "the column counts of " + operation, null);
    }

    private void write(PlainTile tile, ElementWriter writer) {
        Confinement.run(view, () -> {
            tile.type().requireStorable(view);
            Storage memory = view.writable(null);
            logWrites(memory);
            shape.forEach((i, j) -> writer.write(memory, locator.at(i, j), tile.bits(i, j)));
        });
    }

    private void logWrites(Storage memory) {
        if (!PlainGrid.isRunning()) {
            return;
        }
        if (scattered) {
            shape.forEach((i, j) -> PlainGrid.wrote(memory, locator.at(i, j), 1, 1));
            return;
        }
        long step = view.stride(view.ndim(null) - 1);
        for (int i = 0; i < shape.height() && shape.width() > 0; i++) {
            PlainGrid.wrote(memory, locator.at(i, 0), step, shape.width());
        }
    }

    /** Where in the storage an element of the tile lies. */
    private interface Locator {
        long at(int i, int j);
    }

    private interface ElementWriter {
        void write(Storage memory, long index, long bits);
    }
}
