package io.tilewright.internal.tile;

import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.trace.Trace;
import org.jspecify.annotations.Nullable;

/** Tells the timeline why a tile costs more than its loop. */
final class SlowPaths {
    private SlowPaths() {}

    /** For a tile that has just been loaded, or opened as a store's target. */
    static void note(TileBuffer tile, @Nullable String at) {
        if (!Trace.isOn() || !tile.isRemote() || tile.rows == 0 || tile.cols == 0) {
            return;
        }
        Plane place = tile.elsewhere();
        if (place.storage().type() != tile.type()) {
            Trace.slowPath(at, place.storage().type() + " elements are converted in a pass of their own");
        } else if (place.isPacked()) {
            Trace.slowPath(at, "a packed matrix is copied for anything but a matmul");
        } else if (!place.hasAdjacentRuns()) {
            Trace.slowPath(at, "the elements of a row, or of the only column, are not adjacent in memory");
        }
    }

    static void noteOverlap(@Nullable String at) {
        Trace.slowPath(at, "a loaded tile is copied, since a write may change its tensor while it is needed");
    }
}
