package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Encodings;
import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.LaneFunction;
import io.tilewright.loops.ir.Operators.Unary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one type of element becomes another. The runtime reaches the pairs that are not here through a third type.
 *
 * @param inVectors the arithmetic of vector code, or null where only some processors have the instructions
 * @param inScalars the same values, with what only scalar code can say
 */
record Conversion(Element from, Element to, LaneFunction.@Nullable OfOne inVectors, LaneFunction.OfOne inScalars) {
    static List<Conversion> all() {
        List<Conversion> all = new ArrayList<>(List.of(
                new Conversion(
                        Element.F16, Element.F32, Encodings::fromHalf, (_, x) -> new Expr.Unary(Unary.FROM_HALF, x)),
                new Conversion(Element.F32, Element.F16, Encodings::toHalf, (_, x) -> new Expr.Unary(Unary.TO_HALF, x)),
                of(Element.BF16, Element.F32, (_, x) -> Encodings.fromBfloat(x)),
                of(Element.F32, Element.BF16, Encodings::toBfloat),
                of(Element.I8, Element.F32, (_, x) -> x.to(Lane.F32)),
                of(Element.F32, Element.I8, (body, x) -> Encodings.toByte(body, x, Byte.MIN_VALUE)),
                of(Element.U8, Element.F32, (_, x) -> x.and(0xff).to(Lane.F32)),
                of(Element.F32, Element.U8, (body, x) -> Encodings.toByte(body, x, 0)),
                of(Element.I8, Element.I32, (_, x) -> x),
                of(Element.I32, Element.I8, (_, x) -> x.max(Byte.MIN_VALUE).min(Byte.MAX_VALUE)),
                of(Element.U8, Element.I32, (_, x) -> x.and(0xff)),
                of(Element.I32, Element.U8, (_, x) -> x.max(0).min(0xff)),
                of(Element.F64, Element.F32, (_, x) -> x.to(Lane.F32)),
                of(Element.F32, Element.F64, (_, x) -> x.to(Lane.F64)),
                of(Element.I32, Element.F32, (_, x) -> x.to(Lane.F32)),
                of(Element.F32, Element.I32, (_, x) -> Functions.RINT.apply(x).to(Lane.I32)),
                of(Element.I32, Element.F64, (_, x) -> x.to(Lane.F64)),
                of(Element.F64, Element.I32, (_, x) -> Functions.RINT.apply(x).to(Lane.I32)),
                scalar(Element.I32, Element.I64, (_, x) -> x.to(Lane.I64)),
                scalar(
                        Element.I64,
                        Element.I32,
                        (_, x) ->
                                x.max(Integer.MIN_VALUE).min(Integer.MAX_VALUE).to(Lane.I32)),
                scalar(Element.I64, Element.F32, (_, x) -> x.to(Lane.F32)),
                scalar(Element.I64, Element.F64, (_, x) -> x.to(Lane.F64)),
                scalar(
                        Element.F64,
                        Element.I64,
                        (_, x) -> Functions.RINT.apply(x).to(Lane.I64)),
                scalar(
                        Element.F64,
                        Element.F16,
                        (body, x) -> new Expr.Unary(Unary.TO_HALF, Encodings.forSecondRounding(body, x))),
                scalar(
                        Element.F64,
                        Element.BF16,
                        (body, x) -> Encodings.toBfloat(body, Encodings.forSecondRounding(body, x)))));
        for (Element element : Element.values()) {
            all.add(of(element, element, (_, x) -> x));
        }
        return all;
    }

    private static Conversion of(Element from, Element to, LaneFunction.OfOne arithmetic) {
        return new Conversion(from, to, arithmetic, arithmetic);
    }

    private static Conversion scalar(Element from, Element to, LaneFunction.OfOne arithmetic) {
        return new Conversion(from, to, null, arithmetic);
    }

    String className() {
        return from + "To" + to;
    }

    boolean copies() {
        return from == to;
    }

    /** Whether C2 has an instruction for it that only its own vectorizer reaches, on long rows of arrays. */
    boolean hasScalarInstruction() {
        return inVectors != null && !inVectors.equals(inScalars);
    }
}
