package io.tilewright.internal.tile;

import io.tilewright.internal.memory.Storage;

/** Adds a tile's rows to the rows of a matrix that indices name. */
final class ScatteredRows {
    private ScatteredRows() {}

    /** The matrix's first row starts at {@code first}. The tile is not empty, and all has been checked. */
    static void add(TileBuffer tile, TileBuffer indices, Storage to, long first, long down, long across) {
        int[] rows = (int[]) indices.data;
        if (tile.cols == 1) {
            IndexLoops.add(to, first, down, indices, tile, 1, tile.rows);
        } else if (across == 1 && to.array() instanceof float[] floats) {
            ScatterLoops.addRowsF32(tile, rows, indices.offset, floats, (int) first, (int) down, tile.rows, tile.cols);
        } else if (across == 1 && to.array() instanceof double[] doubles) {
            ScatterLoops.addRowsF64(tile, rows, indices.offset, doubles, (int) first, (int) down, tile.rows, tile.cols);
        } else {
            addOneByOne(tile, indices, to, first, down, across);
        }
    }

    private static void addOneByOne(
            TileBuffer tile, TileBuffer indices, Storage to, long first, long down, long across) {
        int[] rows = (int[]) indices.data;
        Storage from = tile.storage();
        for (int i = 0; i < tile.rows; i++) {
            long start = first + rows[indices.offset + i] * down;
            for (int j = 0; j < tile.cols; j++) {
                long index = start + j * across;
                if (tile.data instanceof float[] floats) {
                    to.setFloat(index, to.getFloat(index) + floats[tile.at(i) + j]);
                } else {
                    to.setDouble(index, to.getDouble(index) + from.getDouble(tile.at(i) + j));
                }
            }
        }
    }
}
