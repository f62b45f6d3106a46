package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Type;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/**
 * The kind of a {@link Load}.
 *
 * @param element what it gives
 * @param reader names the operands of a load of this kind
 */
public record LoadKind(String mnemonic, Element element, RuntimeCall call, BiFunction<LoadKind, Operands, Load> reader)
        implements TileKind, Builtin {
    /** A load of floats by this method of the runtime's {@code Load}. */
    static LoadKind of(String method, BiFunction<LoadKind, Operands, Load> reader, Type... operands) {
        String mnemonic = "load." + method.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        return new LoadKind(
                mnemonic,
                Element.FLOAT,
                RuntimeCall.of("tile.Load", method, operands).failing(Effect.READS),
                reader);
    }

    /** The same load, of other elements. A scalar operand that stands for an element changes with them. */
    public LoadKind giving(Element other) {
        List<Type> operands = call.operands().stream()
                .map(type -> type == Scalar.FLOAT ? other.scalar() : type)
                .toList();
        return new LoadKind(
                mnemonic,
                other,
                new RuntimeCall(call.owner(), call.method(), operands, call.effects(), call.extras()),
                reader);
    }

    @Override
    public Load read(Operands operands) {
        return reader.apply(this, operands);
    }
}
