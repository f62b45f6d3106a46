package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.LaneFunction;
import java.util.List;

/**
 * Random numbers from Threefry-2x32 with 20 rounds. Each function takes four ints: the counter, which is a row and a
 * column, and the low and the high half of the seed.
 */
public final class RandomDraws {
    private static final LaneFunction INTS = new LaneFunction("randomInt", (body, in) -> threefry(body, in).a);
    private static final LaneFunction NORMAL_BITS = new LaneFunction("randomNormalBits", RandomDraws::boxMuller);

    private static final int ROUNDS = 20;
    private static final int ROUNDS_BETWEEN_KEYS = 4;
    private static final int KEY_PARITY = 0x1bd11bda;
    private static final List<Integer> ROTATIONS = List.of(13, 15, 26, 6, 17, 29, 16, 24);

    /** A float holds the upper 24 bits of a word. */
    private static final int DROPPED_BITS = Integer.SIZE - Float.PRECISION;

    private static final float STEP = 0x1p-24f;

    private record Words(Expr a, Expr b) {}

    private RandomDraws() {}

    public static Expr ints(List<Expr> arguments) {
        return new Expr.Call(INTS, arguments);
    }

    public static Expr uniform(List<Expr> arguments) {
        return upperBits(ints(arguments)).mul(STEP);
    }

    public static Expr normal(List<Expr> arguments) {
        return new Expr.Call(NORMAL_BITS, arguments).reinterpret();
    }

    private static Words threefry(Body body, List<Expr> arguments) {
        body.comment("Threefry-2x32: 20 rounds that add, rotate and mix, with the key added after every fourth");
        Expr low = arguments.get(2);
        Expr high = arguments.get(3);
        List<Expr> key = List.of(low, high, body.let("parity", low.xor(high).xor(KEY_PARITY)));
        Expr a = arguments.get(0).add(low);
        Expr b = body.let("b", arguments.get(1).add(high));
        for (int round = 1; round <= ROUNDS; round++) {
            a = body.let("a", a.add(b));
            b = b.rotateLeft(ROTATIONS.get((round - 1) % ROTATIONS.size())).xor(a);
            if (round % ROUNDS_BETWEEN_KEYS == 0) {
                int injection = round / ROUNDS_BETWEEN_KEYS;
                a = a.add(key.get(injection % key.size()));
                b = b.add(key.get((injection + 1) % key.size()).add(injection));
            }
            b = round < ROUNDS ? body.let("b", b) : b;
        }
        return new Words(a, b);
    }

    /** A function's result has the lane of its arguments, so this gives the float's bits. */
    private static Expr boxMuller(Body body, List<Expr> arguments) {
        Words words = threefry(body, arguments);
        body.comment("Box and Muller: sqrt(-2 log u) * cos(2 pi t), as the sine of a quarter turn less |t|");
        Expr u = body.let("u", upperBits(words.a).fma(STEP, STEP));
        Expr turns = body.let(
                "turns", words.b.shiftRight(DROPPED_BITS).abs().to(Lane.F32).fma(-STEP, 0.25f));
        Expr radius = body.let("radius", Logarithms.logOfNormal(body, u).mul(-2).sqrt());
        Expr series = Series.SINE_OF_TURNS.at(body, "series", body.let("square", turns.mul(turns)));
        return series.mul(turns).mul(radius).reinterpret();
    }

    private static Expr upperBits(Expr word) {
        return word.shiftRightUnsigned(DROPPED_BITS).to(Lane.F32);
    }
}
