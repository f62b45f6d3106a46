package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.LoadKind;
import io.tilewright.processor.internal.ir.tile.LoadMatrix;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import io.tilewright.processor.internal.ir.tile.Transpose;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Needs inferred shapes. Leaves each matmul joined with the transposes of its factors and with the addition that
 * accumulates it, and leaves loads that only matmuls read free to keep any layout.
 */
public final class FuseMatmuls extends Rewriter {
    private record Factor(Value tile, boolean transposed) {}

    private final Map<Value, Integer> uses;
    private final Map<Value, Value> transposedFrom = new HashMap<>();

    /** Products that could still move down to an addition: in this region, with no write since. */
    private Map<Value, Matmul> movable = new HashMap<>();

    private FuseMatmuls(Region body) {
        uses = body.useCounts();
    }

    public static Kernel run(Kernel kernel) {
        Region fused = new FuseMatmuls(kernel.body()).rewrite(kernel.body());
        return kernel.withBody(markOperands(DeadCode.remove(fused, _ -> false)));
    }

    @Override
    public Region rewrite(Region region) {
        movable = new HashMap<>();
        Region rewritten = super.rewrite(region);
        movable = new HashMap<>();
        return rewritten;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        Op fused = op;
        TileOperation operation = TileOperation.of(op);
        if (operation instanceof Transpose transpose) {
            transposedFrom.put(op.result(), transpose.tile());
        } else if (operation instanceof Matmul matmul) {
            Matmul joined = withoutTransposes(matmul);
            fused = joined.replacing(op);
            if (uses.getOrDefault(op.result(), 0) == 1) {
                movable.put(op.result(), joined);
            }
        } else if (operation instanceof Apply sum && sum.kind() == Elementwise.ADD) {
            fused = accumulating(sum).replacing(op);
        } else if (op.kind().effects().contains(Effect.WRITES)
                || op.kind().effects().contains(Effect.SYNCHRONIZES)) {
            movable.clear();
        }
        keep(fused, out);
    }

    private Matmul withoutTransposes(Matmul matmul) {
        Factor left = factor(matmul.left());
        Factor right = factor(matmul.right());
        Matmul.Form form = new Matmul.Form(left.transposed(), right.transposed(), false);
        return new Matmul(form, left.tile(), right.tile(), matmul.size(), null);
    }

    private Factor factor(Value written) {
        Factor factor = new Factor(written, false);
        for (Value from = transposedFrom.get(written); from != null; from = transposedFrom.get(from)) {
            factor = new Factor(from, !factor.transposed());
        }
        return factor;
    }

    private TileOperation accumulating(Apply sum) {
        for (List<Value> terms : List.of(sum.arguments(), sum.arguments().reversed())) {
            Value addend = terms.getFirst();
            Matmul product = movable.get(terms.getLast());
            if (product != null
                    && addend.isTile()
                    && addend.tileType().hasAxesOf(terms.getLast().tileType())) {
                return product.addingTo(addend);
            }
        }
        return sum;
    }

    private static Region markOperands(Region body) {
        Map<Value, Integer> otherUses = body.useCounts();
        body.walk(op -> {
            if (TileOperation.of(op) instanceof Matmul matmul) {
                matmul.factors().forEach(factor -> otherUses.merge(factor, -1, Integer::sum));
            }
        });
        return new Rewriter() {
            @Override
            protected void rewrite(Op op, RegionBuilder out) {
                // A load that nothing reads is only a bounds check, so it should not convert either.
                if (op.kind() instanceof LoadKind load
                        && load.equals(LoadMatrix.PLAIN.giving(load.element()))
                        && otherUses.getOrDefault(op.result(), 0) == 0) {
                    out.add(op.withKind(LoadMatrix.OPERAND.giving(load.element())));
                } else {
                    keep(op, out);
                }
            }
        }.rewrite(body);
    }
}
