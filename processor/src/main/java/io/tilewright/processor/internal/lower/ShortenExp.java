package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Reduce;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Needs simplified IR. Leaves a shorter form of exp where the argument cannot be positive, as in a softmax or a Gaussian.
 * All that it knows of an element holds unless that is NaN.
 */
public final class ShortenExp extends Rewriter {
    /** For each maximum, the values that it is nowhere below. */
    private final Map<Value, Set<Value>> covered = new HashMap<>();
    /** 1 for a tile that is never negative, and -1 for one that is never positive. */
    private final Map<Value, Integer> signs = new HashMap<>();

    private ShortenExp() {}

    public static Kernel run(Kernel kernel) {
        return kernel.body().contains(op -> op.is(Elementwise.EXP))
                ? kernel.withBody(new ShortenExp().rewrite(kernel.body()))
                : kernel;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        TileOperation operation = TileOperation.of(op);
        if (operation instanceof Reduce reduce && reduce.kind().fold() == Reduction.Fold.MAX) {
            covered.put(op.result(), Set.of(reduce.tile()));
        } else if (operation instanceof Apply max && max.kind() == Elementwise.MAX) {
            Set<Value> below = new HashSet<>(max.arguments());
            max.arguments().forEach(argument -> below.addAll(covered.getOrDefault(argument, Set.of())));
            covered.put(op.result(), below);
        } else if (operation instanceof Apply apply) {
            signs.put(op.result(), signOf(apply.kind(), apply.arguments()));
        }
        boolean shortens = op.is(Elementwise.EXP) && signOf(op.operand(0)) < 0;
        keep(shortens ? op.withKind(Elementwise.EXP_TO_ONE) : op, out);
    }

    /** No sign passes through a conversion, so it does no harm that those of ints, which wrap, may be wrong. */
    private int signOf(Elementwise function, List<Value> arguments) {
        Value first = arguments.getFirst();
        Value last = arguments.getLast();
        return switch (function) {
            case SUB -> covered.getOrDefault(last, Set.of()).contains(first) ? -1 : 0;
            case ABS -> 1;
            case NEG -> -signOf(first);
            case MUL -> first.equals(last) ? 1 : signOf(first) * signOf(last);
            // A tile that is never negative may still hold -0, which as a divisor turns the sign.
            case DIV -> last.isTile() ? 0 : signOf(first) * signOf(last);
            default -> 0;
        };
    }

    /** 0 if it is not known. */
    private int signOf(Value value) {
        return value.constant() instanceof Number number
                ? (int) Math.signum(number.doubleValue())
                : signs.getOrDefault(value, 0);
    }
}
