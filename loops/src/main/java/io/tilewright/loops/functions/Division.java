package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.LaneFunction;
import java.util.List;

/** Java's division of ints, for which no processor has a vector instruction. It never throws: callers check divisors. */
public final class Division {
    private static final LaneFunction QUOTIENT = new LaneFunction("quotient", Division::inDoubles);

    private Division() {}

    public static Expr quotient(Expr dividend, Expr divisor) {
        int shift = exponentOf(divisor);
        return shift > 0 ? towardZero(dividend, shift).shiftRight(shift) : QUOTIENT.apply(dividend, divisor);
    }

    public static Expr remainder(Expr dividend, Expr divisor) {
        int shift = exponentOf(divisor);
        return dividend.sub(
                shift > 0
                        ? towardZero(dividend, shift).and(-1 << shift)
                        : QUOTIENT.apply(dividend, divisor).mul(divisor));
    }

    /** Of a constant power of two, and otherwise 0. */
    private static int exponentOf(Expr divisor) {
        int value = divisor instanceof Expr.Constant constant ? constant.value().intValue() : 0;
        return value > 0 && Integer.bitCount(value) == 1 ? Integer.numberOfTrailingZeros(value) : 0;
    }

    /** Raises a negative dividend, so that dropping its low bits rounds it toward zero. */
    private static Expr towardZero(Expr dividend, int bits) {
        return dividend.add(dividend.shiftRight(Integer.SIZE - 1).shiftRightUnsigned(Integer.SIZE - bits));
    }

    private static Expr inDoubles(Body body, List<Expr> arguments) {
        body.comment("div: a double is precise enough never to round up to the next int; only MIN_VALUE / -1 wraps");
        Expr dividend = arguments.getFirst();
        Expr divisor = arguments.getLast();
        Expr exact = body.let("exact", dividend.to(Lane.F64).div(divisor.to(Lane.F64)));
        boolean mayWrap = !(divisor instanceof Expr.Constant) || divisor.equals(Expr.of(-1));
        return mayWrap ? exact.ge(0x1p31).select(Integer.MIN_VALUE, exact.to(Lane.I32)) : exact.to(Lane.I32);
    }
}
