package io.tilewright.processor.fuzz;

/**
 * A tile expression; {@code real} is null for ints and masks. If {@code bound} is finite, every finite element is a whole number no larger than it. Sums and
 * matmul may reorder, so they only get operands whose total stays exact. A {@code product} may be a matmul's own result,
 * which an addition may accumulate in any order.
 */
record Value(String code, Real real, double bound, boolean product) {
    static final double SMALL = 8;

    /** The bound of accumulators: what may be assigned to one, and all that is ever added, stay well below it. */
    static final double WIDE = 0x1p23;

    static final double ANY = Double.POSITIVE_INFINITY;

    /** Floats hold every whole number up to this. */
    static final double EXACT = 0x1p24;

    Value {
        bound = bound <= EXACT ? Math.max(bound, 1) : ANY;
    }

    Value(String code, Real real, double bound) {
        this(code, real, bound, false);
    }

    /** An IntTile or a Mask, which is exact whatever it holds. */
    static Value exact(String code) {
        return new Value(code, null, ANY);
    }

    Value then(String call, double newBound) {
        return new Value(code + "." + call, real, newBound);
    }

    Value to(Real other) {
        return other == real ? this : new Value(code + "." + other.conversion, other, bound);
    }

    Value transposed() {
        return new Value(code + ".transpose()", real, bound, product);
    }

    /** The same numbers, which no addition can reorder. */
    Value sealed() {
        return product ? then("mul(1)", bound) : this;
    }

    /** This value, or small whole numbers that depend on it. */
    Value atMost(double limit, Dice dice) {
        if (bound <= limit) {
            return this;
        }
        return then(dice.percent(70) ? "toInt().rem(9)." + real.conversion : "max(-8).min(8).rint()", SMALL);
    }

    /** A value that keeps the promise of a variable, tensor or FIFO whose bound is {@code limit}. */
    Value fitting(double limit, Dice dice) {
        return limit == ANY ? sealed() : atMost(limit == WIDE ? WIDE / 4 : limit, dice);
    }
}
