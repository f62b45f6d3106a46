package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.platform.Platform;
import java.util.Objects;

/** Tells a loop where a tile of ints lies as bytes, so that it can widen them in registers. */
public final class ByteTiles {
    private ByteTiles() {}

    /** Whether the tile is remote, and stands for runs of this length in an array of bytes. */
    public static boolean canRead(TileBuffer tile, int length) {
        Plane place = tile.elsewhere();
        return tile.isRemote()
                && length >= Platform.lanes()
                && place.storage().array() instanceof byte[]
                && place.hasAdjacentRuns();
    }

    public static byte[] array(TileBuffer tile) {
        return (byte[]) Objects.requireNonNull(tile.elsewhere().storage().array());
    }

    public static int first(TileBuffer tile) {
        return (int) tile.elsewhere().first();
    }

    public static int down(TileBuffer tile) {
        return (int) tile.elsewhere().down();
    }

    /** The bits of a sign-extended byte that make its value. */
    public static int mask(TileBuffer tile) {
        return tile.elsewhere().storage().type() == DType.U8 ? 0xff : -1;
    }
}
