package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TileVariable;
import java.util.List;

/** Declares and reassigns tile variables: accumulators, other recurrences, and tiles whose size changes. */
final class TileState {
    private final Scope scope;
    private final Dice dice;

    TileState(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
    }

    boolean declareConstant() {
        Shape shape = scope.shape();
        String type = anyType();
        Value value = value(type, shape, dice.below(3));
        return scope.declare(constant(type, shape, value), value.code());
    }

    /** One to three variables that can be assigned to each other. */
    boolean declareMutable() {
        Shape shape = scope.shape();
        String type = anyType();
        double bound = Real.of(type) != null ? scope.program.anyBound() : Value.ANY;
        boolean resizable = !type.equals("Mask") && !scope.program.hasLongRange && dice.percent(25);
        for (int i = dice.between(1, 3); i > 0; i--) {
            TileVariable tile = new TileVariable(
                    scope.program.fresh("t"), type, shape, bound, bound == Value.WIDE, true, resizable);
            scope.declare(
                    tile, value(type, shape, dice.below(2)).fitting(bound, dice).code());
        }
        return true;
    }

    Boolean update() {
        TileVariable tile = scope.any(TileVariable.class, TileVariable::mutable);
        if (tile == null) {
            return null;
        }
        return dice.choose(
                option(Real.of(tile.type()) != null && !tile.resizable() ? 5 : 0, () -> accumulate(tile)),
                option(2, () -> rotate(tile)),
                option(3, () -> {
                    Shape shape = tile.resizable() ? resized(tile.shape()) : tile.shape();
                    Value value = value(tile.type(), shape, dice.below(3));
                    return scope.line(
                            "%s = %s;",
                            tile.name(), value.fitting(tile.bound(), dice).code());
                }));
    }

    /** Names the present value of a resizable tile, and its sizes. */
    TileVariable open(TileVariable tile) {
        Shape shape = new Shape(
                tile.shape().rows().unit() ? Axis.UNIT : scope.declareRange(Signature.ALL, tile.name() + ".rows()"),
                tile.shape().cols().unit() ? Axis.UNIT : scope.declareRange(Signature.ALL, tile.name() + ".cols()"));
        TileVariable opened = constant(tile.type(), shape, tile.value());
        scope.declare(opened, tile.name());
        return opened;
    }

    Boolean openAny() {
        TileVariable tile = scope.any(TileVariable.class, TileVariable::resizable);
        return tile == null ? null : open(tile) != null;
    }

    TileVariable constant(String type, Shape shape, Value value) {
        return new TileVariable(scope.program.fresh("t"), type, shape, value.bound(), value.product(), false, false);
    }

    private String anyType() {
        return dice.word("Tile Tile Tile Tile DoubleTile DoubleTile IntTile IntTile Mask");
    }

    Value value(String type, Shape shape, int depth) {
        return switch (type) {
            case "IntTile" -> Value.exact(new IntTiles(scope).ints(shape, depth));
            case "Mask" -> Value.exact(new IntTiles(scope).mask(shape, depth));
            default -> new Tiles(scope, Real.of(type)).of(shape, depth);
        };
    }

    private Shape resized(Shape old) {
        Shape usual = scope.shape();
        return usual.sameKinds(old)
                ? usual
                : new Shape(
                        old.rows().unit() ? Axis.UNIT : scope.range(),
                        old.cols().unit() ? Axis.UNIT : scope.range());
    }

    private Boolean accumulate(TileVariable tile) {
        Tiles tiles = new Tiles(scope, Real.of(tile.type()));
        Value product = dice.percent(60) ? tiles.matmul(tile.shape(), 1) : null;
        Value term = product != null ? product : tiles.of(dice.pick(tiles.operandShapes(tile.shape())), dice.below(3));
        Value addend = new Stores(scope).addend(tile.bound(), term, 1);
        if (addend == null) {
            return null;
        }
        return scope.line(
                dice.percent(70) ? "%1$s = %1$s.add(%2$s);" : "%1$s = %2$s.add(%1$s);", tile.name(), addend.code());
    }

    private Boolean rotate(TileVariable first) {
        List<TileVariable> ring = dice.shuffled(scope.all(TileVariable.class, t -> interchangeable(t, first)));
        if (ring.size() < 2) {
            return null;
        }
        return Statements.rotate(scope, ring.subList(0, dice.between(2, Math.min(3, ring.size()))));
    }

    private static boolean interchangeable(TileVariable a, TileVariable b) {
        return a.mutable()
                && a.type().equals(b.type())
                && a.bound() == b.bound()
                && a.resizable() == b.resizable()
                && (a.resizable() ? a.shape().sameKinds(b.shape()) : a.shape().sameSizes(b.shape()));
    }
}
