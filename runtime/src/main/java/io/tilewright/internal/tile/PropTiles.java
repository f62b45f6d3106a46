package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.memory.Storage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The tiles that fused loops are rehearsed on. What they only read holds 1, and is kept apart from what they write. */
public final class PropTiles {
    public static final PropTiles IN = new PropTiles();
    public static final PropTiles OUT = new PropTiles();

    public final TileBuffer floats = ones(DType.F32);
    public final TileBuffer ints = ones(DType.I32);
    public final TileBuffer doubles = ones(DType.F64);

    private final TileBuffer[] offHeap = new TileBuffer[3];

    private PropTiles() {}

    /** A tile of the type, which lies off the heap if {@code turn} is odd. Only the thread that rehearses calls it. */
    public TileBuffer anywhere(DType type, int turn) {
        int slot = type == DType.F32 ? 0 : type == DType.I32 ? 1 : 2;
        TileBuffer onHeap = slot == 0 ? floats : slot == 1 ? ints : doubles;
        if (offHeap[slot] == null) {
            offHeap[slot] = offHeapCopy(onHeap);
        }
        return turn % 2 == 1 ? offHeap[slot] : onHeap;
    }

    private static TileBuffer ones(DType type) {
        TileBuffer tile = new TileBuffer(type);
        tile.allocate(3, 256, null);
        tile.fill(1);
        return tile;
    }

    private static TileBuffer offHeapCopy(TileBuffer source) {
        MemorySegment elements = source.storage().segment();
        MemorySegment copy =
                Arena.ofAuto().allocate(elements.byteSize(), Long.BYTES).copyFrom(elements);
        TileBuffer tile = new TileBuffer(source.type());
        tile.elsewhere().set(Storage.ofSegment(source.type(), copy), 0, source.stride, 1, source.rows, source.cols);
        tile.refer(false);
        return tile;
    }
}
