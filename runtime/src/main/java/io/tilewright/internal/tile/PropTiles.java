package io.tilewright.internal.tile;

import io.tilewright.DType;

/** The tiles that fused loops are rehearsed on. What they only read holds 1, and is kept apart from what they write. */
public final class PropTiles {
    public static final PropTiles IN = new PropTiles();
    public static final PropTiles OUT = new PropTiles();

    public final TileBuffer floats = ones(DType.F32);
    public final TileBuffer ints = ones(DType.I32);
    public final TileBuffer doubles = ones(DType.F64);

    private PropTiles() {}

    private static TileBuffer ones(DType type) {
        TileBuffer tile = new TileBuffer(type);
        tile.allocate(3, 256, null);
        tile.fill(1);
        return tile;
    }
}
