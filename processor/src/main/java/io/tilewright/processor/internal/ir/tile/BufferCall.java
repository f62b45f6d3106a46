package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's form of a {@link Delegated} operation.
 *
 * @param gives the element type of its result, if it has one
 */
public record BufferCall(
        String name, RuntimeCall call, @Nullable Element gives) implements Builtin {
    /** This call, with the results and the location of {@code op}. */
    Op replacing(Op op, Value... arguments) {
        return op.withKind(this).withOperands(List.of(arguments));
    }

    @Override
    public String mnemonic() {
        return "buffer." + name;
    }
}
