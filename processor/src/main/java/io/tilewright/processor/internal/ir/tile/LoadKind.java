package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Type;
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
    /** A load by this method of the runtime's {@code Load}. */
    static LoadKind of(String method, Element element, BiFunction<LoadKind, Operands, Load> reader, Type... operands) {
        String mnemonic = "load." + method.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        return new LoadKind(
                mnemonic, element, RuntimeCall.of("tile.Load", method, operands).failing(Effect.READS), reader);
    }

    @Override
    public Load read(Operands operands) {
        return reader.apply(this, operands);
    }
}
