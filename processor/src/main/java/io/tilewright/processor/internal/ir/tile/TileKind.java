package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;
import java.util.function.Function;

/** The kind of an {@link Op} that a {@link TileOperation} describes. */
public interface TileKind extends Operation {
    /** Names the operands, in the order of {@link TileOperation#operands}. */
    TileOperation read(Operands operands);

    /** A kind with no attributes. Keep it in a constant, since it equals only itself. */
    static TileKind of(String mnemonic, Function<Operands, TileOperation> reader, Effect... effects) {
        Set<Effect> effectSet = Set.of(effects);
        return new TileKind() {
            @Override
            public TileOperation read(Operands operands) {
                return reader.apply(operands);
            }

            @Override
            public Set<Effect> effects() {
                return effectSet;
            }

            @Override
            public String mnemonic() {
                return mnemonic;
            }
        };
    }
}
