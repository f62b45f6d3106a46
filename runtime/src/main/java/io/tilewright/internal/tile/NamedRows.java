package io.tilewright.internal.tile;

import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Storage;

/** Moves rows between a tile and those rows of a matrix that indices name. */
final class NamedRows {
    /** From here on the JDK's own copy is as fast as a generated loop. */
    private static final int LONG_ROW = 256;

    private NamedRows() {}

    /** Fills a tile that owns its memory. {@code spare} is overwritten. */
    static void gather(TileBuffer tile, int[] rows, Plane matrix, Plane spare) {
        Object array = matrix.hasAdjacentRuns()
                        && tile.cols < LONG_ROW
                        && matrix.storage().type() == tile.type()
                ? matrix.storage().array()
                : null;
        int first = (int) matrix.first();
        int down = (int) matrix.down();
        if (array instanceof float[] floats) {
            IndexedRowLoops.gatherRowsF32(tile, rows, 0, floats, first, down, tile.rows, tile.cols);
        } else if (array instanceof double[] doubles) {
            IndexedRowLoops.gatherRowsF64(tile, rows, 0, doubles, first, down, tile.rows, tile.cols);
        } else {
            for (int i = 0; i < tile.rows; i++) {
                spare.setPart(matrix, rows[i], 1, 0, tile.cols);
                spare.copyTo(tile.storage(), tile.at(i), tile.cols);
            }
        }
    }

    /** The matrix's first row starts at {@code first}. The tile is not empty, and all has been checked. */
    static void add(TileBuffer tile, TileBuffer indices, Storage to, long first, long down, long across) {
        int[] rows = (int[]) indices.data;
        if (tile.cols == 1) {
            IndexLoops.add(to, first, down, indices, tile, 1, tile.rows);
        } else if (across == 1 && to.array() instanceof float[] floats) {
            IndexedRowLoops.addRowsF32(
                    tile, rows, indices.offset, floats, (int) first, (int) down, tile.rows, tile.cols);
        } else if (across == 1 && to.array() instanceof double[] doubles) {
            IndexedRowLoops.addRowsF64(
                    tile, rows, indices.offset, doubles, (int) first, (int) down, tile.rows, tile.cols);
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
