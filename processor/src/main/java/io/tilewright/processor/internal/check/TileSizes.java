package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.tile.Extent;
import io.tilewright.processor.internal.ir.tile.Size;
import io.tilewright.processor.internal.ir.tile.Sizes;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives tiles their inferred types, follows their sizes as int values, and places the size checks. */
final class TileSizes extends Rewriter {
    private final AxisKinds kinds;
    private final Map<Value, Size> sizes = new HashMap<>();

    TileSizes(AxisKinds kinds) {
        this.kinds = kinds;
    }

    @Override
    protected void rewrite(Op untyped, RegionBuilder out) {
        Op op = untyped.withResults(untyped.results().stream().map(this::retype).toList());
        TileOperation operation = TileOperation.of(op);
        if (op.kind() instanceof Control) {
            control(op, out);
        } else if (operation != null) {
            infer(op, operation, out);
        } else if (op.kind() instanceof FifoOp fifo && fifo.step() == FifoOp.Step.PUSH) {
            out.add(op.withOperands(withSizes(op.operands())));
        } else {
            out.add(op);
            if (op.kind() instanceof FifoOp pop) {
                op.result().named(pop.end().fifo().name() + "Tile");
            }
            op.results().stream().filter(Value::isTile).forEach(tile -> sizes.put(tile, measure(tile, op, out)));
        }
    }

    private void infer(Op op, TileOperation operation, RegionBuilder out) {
        Sizes known = new Sizes() {
            @Override
            public Size of(Value tile) {
                return size(tile);
            }

            @Override
            public void requireSame(Value first, Value second, String what) {
                if (!first.isUndefined() && !second.isUndefined()) {
                    out.effect(RangeOp.SAME, op.location(), first, second, Value.constant(Handle.STRING, what));
                }
            }
        };
        Size size = operation.inferSize(known);
        if (operation instanceof Extent extent) {
            replace(op.result(), extent.in(size));
            return;
        }
        out.add(operation.sized(size, known).replacing(op));
        op.results().stream().filter(Value::isTile).forEach(tile -> sizes.put(tile, size.narrowedTo(tile.tileType())));
    }

    private Value retype(Value value) {
        if (!value.isTile()) {
            return value;
        }
        Value typed = Value.variable(kinds.of(value));
        replace(value, typed);
        return typed;
    }

    /** A tile's sizes travel beside it through branches and loops; simplifying drops those that never change. */
    private void control(Op op, RegionBuilder out) {
        List<Region> regions = new ArrayList<>();
        for (Region region : op.regions()) {
            List<Value> params =
                    withNewSizes(region.params().stream().map(this::retype).toList());
            RegionBuilder body = new RegionBuilder();
            List<Value> yields = withSizes(inline(region, body));
            regions.add(body.build(params, yields));
        }
        out.add(new Op(op.kind(), withSizes(op.operands()), withNewSizes(op.results()), regions, op.location()));
    }

    private List<Value> withSizes(List<Value> values) {
        List<Value> all = new ArrayList<>(values);
        values.stream()
                .filter(Value::isTile)
                .forEach(tile -> all.addAll(size(tile).both()));
        return all;
    }

    private List<Value> withNewSizes(List<Value> values) {
        List<Value> all = new ArrayList<>(values);
        for (Value tile : values.stream().filter(Value::isTile).toList()) {
            Size size = new Size(sizeVariable(tile, "Rows"), sizeVariable(tile, "Cols"));
            all.addAll(size.both());
            sizes.put(tile, size.narrowedTo(tile.tileType()));
        }
        return all;
    }

    /** Sizes that only the tile's buffer knows. */
    private static Size measure(Value tile, Op op, RegionBuilder out) {
        Size size = new Size(sizeVariable(tile, "Rows"), sizeVariable(tile, "Cols"));
        out.add(new Op(Extent.ROWS, List.of(tile), List.of(size.rows()), List.of(), op.location()));
        out.add(new Op(Extent.COLS, List.of(tile), List.of(size.cols()), List.of(), op.location()));
        return size.narrowedTo(tile.tileType());
    }

    private static Value sizeVariable(Value tile, String suffix) {
        return Value.variable(Scalar.INT, Objects.requireNonNullElse(tile.name(), "tile") + suffix);
    }

    private Size size(Value tile) {
        return sizes.getOrDefault(tile, Size.UNDEFINED);
    }
}
