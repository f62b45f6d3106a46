package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.LoadOp;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.StoreOp;
import io.tilewright.processor.internal.ir.tile.TileOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Gives tiles their inferred types, follows their sizes as int values, and places the size checks. */
final class TileSizes extends Rewriter {
    private record Size(Value rows, Value cols) {
        static final Size UNDEFINED = new Size(Value.undefined(Scalar.INT), Value.undefined(Scalar.INT));

        List<Value> both() {
            return List.of(rows, cols);
        }
    }

    private final AxisKinds kinds;
    private final Map<Value, Size> sizes = new HashMap<>();

    TileSizes(AxisKinds kinds) {
        this.kinds = kinds;
    }

    @Override
    protected void rewrite(Op untyped, RegionBuilder out) {
        Op op = untyped.withResults(untyped.results().stream().map(this::retype).toList());
        switch (op.kind()) {
            case Control _ -> control(op, out);
            case Elementwise function -> elementwise(op, function, out);
            case Matmul _ -> {
                Size left = size(op.operand(0));
                Size right = size(op.operand(1));
                same(left.cols(), right.rows(), "the inner sizes of matmul", op, out);
                Size size = new Size(left.rows(), right.cols());
                add(append(op, size), size, out);
            }
            case Reduction reduction -> {
                Size whole = size(op.operand(0));
                boolean eachRow = reduction.over() == Reduction.Over.ROW;
                add(
                        append(op, whole),
                        eachRow ? new Size(whole.rows(), Value.ONE) : new Size(Value.ONE, whole.cols()),
                        out);
            }
            case TileOp tile -> tile(op, tile, out);
            case LoadOp load -> add(op, loaded(op, load), out);
            case StoreOp store -> store(op, store, out);
            case FifoOp fifo when fifo.step() == FifoOp.Step.PUSH -> out.add(append(op, size(op.operand(0))));
            default -> {
                out.add(op);
                if (op.kind() instanceof FifoOp pop) {
                    op.result().named(pop.end().fifo().name() + "Tile");
                }
                op.results().stream().filter(Value::isTile).forEach(tile -> sizes.put(tile, measure(tile, op, out)));
            }
        }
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
            sizes.put(tile, withUnits(tile, size));
        }
        return all;
    }

    private void elementwise(Op op, Elementwise function, RegionBuilder out) {
        if (op.operands().size() > function.arity()) {
            add(op, new Size(op.operand(1), op.operand(2)), out);
            return;
        }
        List<Value> rows = new ArrayList<>();
        List<Value> cols = new ArrayList<>();
        for (Value tile : op.operands().stream().filter(Value::isTile).toList()) {
            if (tile.tileType().rows() == Axis.RANGE) {
                rows.add(size(tile).rows());
            }
            if (tile.tileType().cols() == Axis.RANGE) {
                cols.add(size(tile).cols());
            }
        }
        Size size = new Size(
                common(rows, op.result().tileType().rows(), "the row counts of " + function.methodName(), op, out),
                common(cols, op.result().tileType().cols(), "the column counts of " + function.methodName(), op, out));
        add(append(op, size), size, out);
    }

    /** The size that all of {@code candidates} must share; a constant if one is. */
    private Value common(List<Value> candidates, Axis kind, String what, Op op, RegionBuilder out) {
        if (kind == Axis.UNIT) {
            return Value.ONE;
        }
        List<Value> constants = candidates.stream()
                .filter(size -> size.constant() != null)
                .distinct()
                .toList();
        for (Value size : candidates) {
            same(candidates.getFirst(), size, what, op, out);
        }
        if (constants.size() > 1) {
            same(constants.getFirst(), constants.getLast(), what, op, out);
        }
        if (candidates.isEmpty() || constants.size() > 1) {
            // Unknown, or a mistake, which must not cause a second error further on.
            return Value.undefined(Scalar.INT);
        }
        return constants.isEmpty() ? candidates.getFirst() : constants.getFirst();
    }

    private void tile(Op op, TileOp kind, RegionBuilder out) {
        Size size = size(op.operand(0));
        switch (kind) {
            case ROWS -> replace(op.result(), size.rows());
            case COLS -> replace(op.result(), size.cols());
            case TRANSPOSE -> add(op, new Size(size.cols(), size.rows()), out);
            case SLICE -> {
                if (op.result().tileType().rows() == Axis.UNIT) {
                    same(Value.ONE, op.operand(2), "the sizes of a unit axis and its slice", op, out);
                }
                if (op.result().tileType().cols() == Axis.UNIT) {
                    same(Value.ONE, op.operand(4), "the sizes of a unit axis and its slice", op, out);
                }
                add(op, new Size(op.operand(2), op.operand(4)), out);
            }
            case ARG_MAX, ARG_MIN -> {
                same(
                        size.cols(),
                        op.operand(2),
                        "the column counts of the tile and of the range that names them",
                        op,
                        out);
                add(op, new Size(size.rows(), Value.ONE), out);
            }
        }
    }

    private Size loaded(Op op, LoadOp load) {
        return switch (load) {
            case MATRIX, INTS, PADDED, OPERAND -> new Size(op.operand(2), op.operand(4));
            case AS_ROW, INTS_AS_ROW -> new Size(Value.ONE, op.operand(2));
            case AS_COLUMN, INTS_AS_COLUMN -> new Size(op.operand(2), Value.ONE);
            case GATHER_ROWS -> new Size(size(op.operand(1)).rows(), op.operand(3));
        };
    }

    private void store(Op op, StoreOp store, RegionBuilder out) {
        Value tile = op.operands().getLast();
        Size size = size(tile);
        if (store == StoreOp.VECTOR) {
            TileType type = tile.tileType();
            if (type.rows() == Axis.UNIT || type.cols() == Axis.UNIT) {
                Value length = type.rows() == Axis.UNIT ? size.cols() : size.rows();
                same(length, op.operand(2), "the sizes of the tile and of the range stored to", op, out);
            }
        } else {
            boolean scatters = store == StoreOp.SCATTER_ADD;
            Value rows = scatters ? size(op.operand(1)).rows() : op.operand(2);
            same(size.rows(), rows, "the row counts of the tile and of the place stored to", op, out);
            same(
                    size.cols(),
                    op.operand(scatters ? 3 : 4),
                    "the column counts of the tile and of the place stored to",
                    op,
                    out);
        }
        out.add(op);
    }

    /** Sizes that only the tile's buffer knows. */
    private static Size measure(Value tile, Op op, RegionBuilder out) {
        Size size = new Size(sizeVariable(tile, "Rows"), sizeVariable(tile, "Cols"));
        out.add(new Op(TileOp.ROWS, List.of(tile), List.of(size.rows()), List.of(), op.location()));
        out.add(new Op(TileOp.COLS, List.of(tile), List.of(size.cols()), List.of(), op.location()));
        return withUnits(tile, size);
    }

    private static Value sizeVariable(Value tile, String suffix) {
        return Value.variable(Scalar.INT, Objects.requireNonNullElse(tile.name(), "tile") + suffix);
    }

    private static Size withUnits(Value tile, Size size) {
        return new Size(
                tile.tileType().rows() == Axis.UNIT ? Value.ONE : size.rows(),
                tile.tileType().cols() == Axis.UNIT ? Value.ONE : size.cols());
    }

    private static void same(Value first, Value second, String what, Op op, RegionBuilder out) {
        if (!first.isUndefined() && !second.isUndefined()) {
            out.effect(RangeOp.SAME, op.location(), first, second, Value.constant(Handle.STRING, what));
        }
    }

    private void add(Op op, Size size, RegionBuilder out) {
        out.add(op);
        if (op.result().isTile()) {
            sizes.put(op.result(), withUnits(op.result(), size));
        }
    }

    private static Op append(Op op, Size size) {
        return op.withOperands(
                Stream.concat(op.operands().stream(), size.both().stream()).toList());
    }

    private Size size(Value tile) {
        return sizes.getOrDefault(tile, Size.UNDEFINED);
    }
}
