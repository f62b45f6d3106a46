package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Declare;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Declares a frame's tile buffers. Memory that tiles take turns in has a neutral name, and each tile's name points to it. */
final class BufferWriter {
    private final Values values;
    private final Set<Value> shared = new HashSet<>();

    /** For each buffer that shares its memory, the value that stands for that memory. */
    private final Map<Value, Value> memories = new HashMap<>();

    BufferWriter(Values values, Region body) {
        this.values = values;
        body.walk(op -> {
            if (op.is(Declare.REUSE)) {
                shared.add(Declare.original(op));
            }
        });
    }

    void declare(Op op, Code code) {
        Value buffer = op.result();
        if (op.is(Declare.BUFFER) && !shared.contains(buffer)) {
            values.newObject(buffer, "tile", take(op), code.frame());
            return;
        }
        Value memory;
        if (op.is(Declare.BUFFER)) {
            memory = Value.variable(buffer.type());
            values.newObject(memory, "scratch", take(op), code.frame());
        } else {
            memory = Objects.requireNonNull(memories.get(Declare.original(op)));
        }
        memories.put(buffer, memory);
        if (buffer.name() == null || code.frame().isCrowded()) {
            values.share(buffer, memory);
        } else {
            values.newAlias(buffer, memory, code.frame());
        }
    }

    private static CodeBlock take(Op op) {
        return CodeBlock.of("$LTile()", op.result().element().lane().keyword());
    }
}
