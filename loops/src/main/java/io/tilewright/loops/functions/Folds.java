package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Fold;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Operators.Binary;
import java.util.List;
import java.util.Locale;

/** The folds of Java's operators. */
public final class Folds {
    /** The NaNs of one sign. Shifting keys by this many wraps those at the losing end round to the winning one. */
    private static final int NANS = 0x7f_ffff;

    private Folds() {}

    /** The fold of ADD, MUL, MIN or MAX. */
    public static Fold of(Binary operator, Lane lane) {
        boolean extreme = operator == Binary.MIN || operator == Binary.MAX;
        if (extreme && lane == Lane.F32) {
            return overKeys(operator);
        }
        return new Fold(
                name(operator),
                List.of(identity(operator, lane)),
                (_, value, _) -> List.of(value),
                combining(operator),
                (_, state) -> state.getFirst(),
                !extreme && !lane.isInteger());
    }

    /** The result of a fold of no elements. */
    public static Expr identity(Binary operator, Lane lane) {
        boolean longs = lane == Lane.I64;
        return Expr.Constant.of(
                lane,
                switch (operator) {
                    case ADD -> (Number) 0;
                    case MUL -> (Number) 1;
                    // Java's cast takes an infinity to the end of an integer's range.
                    case MIN -> longs ? (Number) Long.MAX_VALUE : (Number) Double.POSITIVE_INFINITY;
                    case MAX -> longs ? (Number) Long.MIN_VALUE : (Number) Double.NEGATIVE_INFINITY;
                    default -> throw new IllegalArgumentException("there is no fold of " + operator);
                });
    }

    /** A maximum or minimum, taken over ints: on x86 Java's float form costs six instructions, with a long latency. */
    private static Fold overKeys(Binary operator) {
        int shift = operator == Binary.MAX ? -NANS : NANS;
        int empty = Float.floatToRawIntBits(operator == Binary.MAX ? Float.NEGATIVE_INFINITY : Float.POSITIVE_INFINITY);
        return new Fold(
                name(operator),
                List.of(Expr.of((empty ^ ((empty >> 31) & Integer.MAX_VALUE)) + shift)),
                (body, value, _) -> {
                    body.comment("The keys are ints that sort as the floats do, and a NaN's wins.");
                    return List.of(
                            body.let("key", flipped(body, value.reinterpret()).add(shift)));
                },
                combining(operator),
                (body, state) -> flipped(body, state.getFirst().sub(shift)).reinterpret(),
                false);
    }

    /** A float's bits with all but the sign flipped if it is negative, which sort; and the other way round. */
    private static Expr flipped(Body body, Expr value) {
        Expr bits = body.shared("bits", value);
        return bits.shiftRight(31).and(Integer.MAX_VALUE).xor(bits);
    }

    private static Fold.Combine combining(Binary operator) {
        return (_, newer, older) -> List.of(newer.getFirst().with(operator, older.getFirst()));
    }

    private static String name(Binary operator) {
        return operator == Binary.ADD
                ? "sum"
                : operator == Binary.MUL ? "product" : operator.name().toLowerCase(Locale.ROOT);
    }
}
