package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The classes that a kernel knows. */
public enum ApiType implements SourceType {
    /** It has only static methods. */
    KERNELS("io.tilewright.Kernels"),
    TENSOR("io.tilewright.Tensor", whole(Handle.TENSOR)),
    TILE("io.tilewright.Tile", whole(TileType.unknown(TileType.Element.FLOAT))),
    DOUBLE_TILE("io.tilewright.DoubleTile", whole(TileType.unknown(TileType.Element.DOUBLE))),
    INT_TILE("io.tilewright.IntTile", whole(TileType.unknown(TileType.Element.INT))),
    MASK("io.tilewright.Mask", whole(TileType.unknown(TileType.Element.MASK))),
    RANGE("io.tilewright.Range", integer("Start"), integer("Size")),
    BLOCKS("io.tilewright.Blocks", integer("Start"), integer("Size"), integer("BlockSize"), integer("Count")),
    /** Its leaf numbers one of the kernel's FIFO ends, so a FIFO is known when compiling exactly if that is a constant. */
    FIFO("io.tilewright.Fifo", integer("")),
    DTYPE("io.tilewright.DType", whole(Handle.DTYPE)),
    STRING("java.lang.String", whole(Handle.STRING)),
    REDUCE_OP("io.tilewright.collective.ReduceOp", whole(Handle.REDUCE_OP)),
    TRANSFER("io.tilewright.collective.Transfer", whole(Handle.TRANSFER)),
    COMMUNICATOR("io.tilewright.collective.Communicator", whole(Handle.COMMUNICATOR)),
    WINDOW("io.tilewright.collective.Window", whole(Handle.WINDOW)),
    SIGNAL("io.tilewright.collective.Signal", whole(Handle.SIGNAL)),
    SHARD(
            "io.tilewright.collective.Shard",
            new Leaf("Tensor", Handle.TENSOR),
            integer("RowsStart"),
            integer("RowsSize"),
            integer("Owner")),
    PLACEMENT(
            "io.tilewright.collective.Placement",
            new Leaf("Kind", Scalar.INT, true),
            new Leaf("Team", Handle.COMMUNICATOR),
            integer("Axis"),
            new Leaf("Op", Handle.REDUCE_OP));

    private static final Map<String, ApiType> BY_NAME =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(ApiType::className, type -> type));

    private final String className;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
    private final List<Leaf> leaves;

    ApiType(String className, Leaf... leaves) {
        this.className = className;
        this.leaves = List.of(leaves);
    }

    private static Leaf whole(Type type) {
        return new Leaf("", type);
    }

    private static Leaf integer(String suffix) {
        return new Leaf(suffix, Scalar.INT);
    }

    public static @Nullable ApiType of(TypeElement element) {
        return BY_NAME.get(element.getQualifiedName().toString());
    }

    public String className() {
        return className;
    }

    @Override
    public boolean isEnum() {
        return this == DTYPE || this == REDUCE_OP || this == TRANSFER;
    }

    @Override
    public List<Leaf> leaves() {
        return leaves;
    }

    @Override
    public String toString() {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
