package io.tilewright.processor.internal.ir;

import java.util.Locale;

/** Types of run-time objects. Constants of the enums among them hold the enum constant's name. */
public enum Handle implements Type {
    TENSOR("io.tilewright.internal.memory.View"),
    /** No value has this type. In a {@link RuntimeCall} it stands for a tile or buffer of any element. */
    ANY_BUFFER("io.tilewright.internal.tile.TileBuffer"),
    /** A tensor whose type, storage and strides are settled for a loop; made by lowering. */
    ELEMENTS("io.tilewright.internal.memory.Elements"),
    STRING("java.lang.String"),
    DTYPE("io.tilewright.DType"),
    REDUCE_OP("io.tilewright.collective.ReduceOp"),
    TRANSFER("io.tilewright.collective.Transfer"),
    COMMUNICATOR("io.tilewright.collective.Communicator"),
    WINDOW("io.tilewright.collective.Window"),
    SIGNAL("io.tilewright.collective.Signal"),
    /** An open stream of shards; made by lowering. */
    SHARD_STREAM("io.tilewright.internal.ranks.builtins.ShardStream");

    private final String className;

    Handle(String className) {
        this.className = className;
    }

    public boolean isOfRanks() {
        return this == COMMUNICATOR || this == WINDOW || this == SIGNAL || this == SHARD_STREAM;
    }

    /** The class that generated code holds such a value in. */
    public String className() {
        return className;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
