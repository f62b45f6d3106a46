package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import java.util.List;

/** The static type of an expression in a kernel. Its {@code toString} is the name that the user knows. */
public sealed interface SourceType permits Primitive, ApiType, RecordType, UserEnum, SpecialType {
    /**
     * One of the IR values that stand for a value of this type.
     *
     * @param suffix what its name adds to the variable's, such as {@code Start}
     * @param isPlacementKind whether it must stay a constant through loops
     */
    record Leaf(String suffix, Type type, boolean isPlacementKind) {
        Leaf(String suffix, Type type) {
            this(suffix, type, false);
        }
    }

    List<Leaf> leaves();

    default boolean isEnum() {
        return false;
    }

    default boolean holdsTile() {
        return leaves().stream().anyMatch(leaf -> leaf.type() instanceof TileType);
    }
}
