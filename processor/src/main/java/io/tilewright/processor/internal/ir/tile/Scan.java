package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The running sums or products along each row of a tile, or down each column. */
public record Scan(Form kind, Value tile) implements Delegated {
    /** Which of the four scans it is. */
    public record Form(boolean down, boolean products) implements TileKind {
        /** The API's method, such as {@code rowCumSum}. */
        public String methodName() {
            return (down ? "col" : "row") + (products ? "CumProd" : "CumSum");
        }

        @Override
        public Scan read(Operands operands) {
            return new Scan(this, products ? operands.reals() : operands.numbers());
        }

        @Override
        public Set<Effect> effects() {
            return Set.of();
        }

        @Override
        public String mnemonic() {
            return "tile." + (down ? "col" : "row") + (products ? "_cum_prod" : "_cum_sum");
        }
    }

    @Override
    public List<Value> operands() {
        return List.of(tile);
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return types.apply(tile);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return sizes.of(tile);
    }

    @Override
    public String suggestName(TileType result) {
        return kind.methodName();
    }

    @Override
    public Op toCall(Op op) {
        Element element = tile.element();
        RuntimeCall call = RuntimeCall.of(
                        "tile.Scan", kind.down ? "downColumns" : "alongRows", BufferType.holding(tile), Scalar.BOOLEAN)
                .failing();
        BufferCall scan = kind.down
                ? new BufferCall("scan", call, element, Element.DOUBLE)
                : new BufferCall("scan", call, element);
        return scan.replacing(op, tile, Value.of(kind.products));
    }
}
