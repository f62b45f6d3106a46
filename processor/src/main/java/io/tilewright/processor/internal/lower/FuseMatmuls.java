package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.LoadOp;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Needs inferred shapes. Leaves each matmul joined with the transposes of its factors and with the addition that
 * accumulates it, and leaves loads that only matmuls read free to keep any layout.
 */
public final class FuseMatmuls extends Rewriter {
    private final Map<Value, Integer> uses;
    private final Map<Value, Op> transposes = new HashMap<>();

    /** Products that could still move down to an addition: in this region, with no write since. */
    private Map<Value, Op> movable = new HashMap<>();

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
        Op fused = op.kind() instanceof Matmul ? withoutTransposes(op) : op.is(Elementwise.ADD) ? accumulating(op) : op;
        if (op.is(TileOp.TRANSPOSE)) {
            transposes.put(op.result(), op);
        } else if (op.kind() instanceof Matmul && uses.getOrDefault(op.result(), 0) == 1) {
            movable.put(op.result(), fused);
        } else if (op.kind().effects().contains(Effect.WRITES)
                || op.kind().effects().contains(Effect.SYNCHRONIZES)) {
            movable.clear();
        }
        keep(fused, out);
    }

    private Op withoutTransposes(Op matmul) {
        List<Value> operands = new ArrayList<>(matmul.operands());
        boolean[] transposed = new boolean[2];
        for (int side = 0; side < 2; side++) {
            for (Op flip = transposes.get(operands.get(side)); flip != null; flip = transposes.get(flip.operand(0))) {
                operands.set(side, flip.operand(0));
                transposed[side] = !transposed[side];
            }
        }
        return matmul.withKind(new Matmul(transposed[0], transposed[1], false)).withOperands(operands);
    }

    private Op accumulating(Op add) {
        for (int side = 1; side >= 0; side--) {
            Op product = movable.get(add.operand(side));
            Value addend = add.operand(1 - side);
            if (product != null
                    && addend.isTile()
                    && addend.tileType().hasAxesOf(product.result().tileType())) {
                Matmul kind = (Matmul) product.kind();
                List<Value> operands = new ArrayList<>(product.operands());
                operands.add(addend);
                return add.withKind(new Matmul(kind.transposeLeft(), kind.transposeRight(), true))
                        .withOperands(operands);
            }
        }
        return add;
    }

    private static Region markOperands(Region body) {
        Map<Value, Integer> otherUses = body.useCounts();
        body.walk(op -> {
            if (op.kind() instanceof Matmul) {
                op.operands().subList(0, 2).forEach(factor -> otherUses.merge(factor, -1, Integer::sum));
            }
        });
        return new Rewriter() {
            @Override
            protected void rewrite(Op op, RegionBuilder out) {
                // A load that nothing reads is only a bounds check, so it should not convert either.
                boolean onlyFactor = op.is(LoadOp.MATRIX) && otherUses.getOrDefault(op.result(), 0) == 0;
                keep(onlyFactor ? op.withKind(LoadOp.OPERAND) : op, out);
            }
        }.rewrite(body);
    }
}
