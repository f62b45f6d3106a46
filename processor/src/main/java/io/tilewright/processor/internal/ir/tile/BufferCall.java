package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The runtime's form of a {@link Delegated} operation.
 *
 * @param gives the element type of its result, if it has one, and then that of its scratch tile, if it needs one
 */
public record BufferCall(String name, RuntimeCall call, List<Element> gives) implements Builtin {
    BufferCall(String name, RuntimeCall call, Element... gives) {
        this(name, call, List.of(gives));
    }

    /** This call, with the results and the location of {@code op}. */
    Op replacing(Op op, Value... arguments) {
        List<Value> results = new ArrayList<>(op.results());
        for (Element scratch : gives.subList(results.size(), gives.size())) {
            results.add(Value.variable(new TileType(scratch, Axis.RANGE, Axis.RANGE), name + "Scratch"));
        }
        return op.withKind(this).withOperands(List.of(arguments)).withResults(results);
    }

    @Override
    public String mnemonic() {
        return "buffer." + name;
    }
}
