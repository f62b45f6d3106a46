package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Places.Place;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Shape;
import java.util.List;

/** Writes IntTile and Mask expressions of a given shape. */
final class IntTiles {
    private static final String COMPARISONS = "lt le gt ge eq ne";
    private static final String OPERATORS =
            "add add sub mul min max and or xor shiftLeft shiftRight shiftRightUnsigned";

    private final Scope scope;
    private final Dice dice;
    private final Tiles tiles;

    IntTiles(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
        this.tiles = new Tiles(scope, Real.any(dice));
    }

    String ints(Shape shape, int depth) {
        if (depth <= 0) {
            return dice.choose(
                    option(6, () -> variable("IntTile", shape)),
                    option(2, () -> load(shape)),
                    option(2, () -> indices(shape)),
                    option(1, () -> random("randomInts", shape)),
                    option(1, () -> tiles.of(shape, 0).code() + ".toInt()"));
        }
        int less = depth - 1;
        List<Shape> pair = tiles.operandShapes(shape);
        return dice.choose(
                option(3, () -> ints(shape, 0)),
                option(
                        3,
                        () -> "%s.%s(%s)"
                                .formatted(ints(pair.get(0), less), dice.word(OPERATORS), ints(pair.get(1), less))),
                option(2, () -> "%s.%s(%s)".formatted(ints(shape, less), dice.word(OPERATORS), scalar())),
                option(
                        1,
                        () -> "%s.%s(%s)"
                                .formatted(
                                        ints(shape, less), dice.word("div rem"), new Scalars(scope).divisor("int", 0))),
                option(
                        1,
                        () -> "%s.%s(%s.mul(2).add(1))"
                                .formatted(ints(pair.get(0), less), dice.word("div rem"), ints(pair.get(1), less))),
                option(2, () -> where(shape, pair, less)),
                option(2, () -> ints(shape, less) + dice.word(".neg() .abs() .not() .bitCount()")),
                option(2, () -> ints(shape, less) + dice.word(".rowCumSum() .colCumSum()")),
                option(2, () -> tiles.of(shape, less).code() + ".toInt()"),
                option(1, () -> bits(shape, less)),
                option(1, () -> gather(shape, less)),
                option(
                        2,
                        () -> new Rearrangements(scope, other -> Value.exact(ints(other, less)))
                                .of(shape, less)
                                .code()),
                option(4, () -> reduction(shape, less)),
                option(shape.cols().unit() ? 4 : 2, () -> leaders(shape, less)));
    }

    /** An int that reduces a tile or a mask. */
    String toScalar(int depth) {
        return dice.percent(70)
                ? ints(scope.shape(), depth) + dice.word(".sum() .max() .min()")
                : mask(scope.shape(), depth) + ".count()";
    }

    /** A call of one of the random functions, or null if the shape has a unit axis. */
    String random(String function, Shape shape) {
        if (shape.rows().unit() || shape.cols().unit()) {
            return null;
        }
        String seed = new Scalars(scope).number("long", 0);
        return "%s(%s, %s, %s)"
                .formatted(function, seed, shape.rows().name(), shape.cols().name());
    }

    String mask(Shape shape, int depth) {
        int less = depth - 1;
        List<Shape> pair = tiles.operandShapes(shape);
        String comparison = "%s." + dice.word(COMPARISONS) + "(%s)";
        return dice.choose(
                option(5, () -> variable("Mask", shape)),
                option(
                        2,
                        () -> comparison.formatted(
                                tiles.of(pair.get(0), less).code(),
                                tiles.of(pair.get(1), less).code())),
                option(
                        3,
                        () -> comparison.formatted(
                                tiles.of(shape, less).code(), tiles.scalar().code())),
                option(1, () -> comparison.formatted(ints(pair.get(0), less), ints(pair.get(1), less))),
                option(1, () -> comparison.formatted(ints(shape, less), scalar())),
                option(
                        depth > 0 ? 2 : 0,
                        () -> "%s.%s(%s)"
                                .formatted(mask(pair.get(0), less), dice.word("and or"), mask(pair.get(1), less))),
                option(1, () -> tiles.of(shape, less).code() + ".isNaN()"),
                option(depth > 0 ? 1 : 0, () -> mask(shape, less) + ".not()"));
    }

    private String scalar() {
        return new Scalars(scope).number("int", 0);
    }

    private String variable(String type, Shape shape) {
        Variable variable = tiles.variable(type, shape);
        return variable == null ? null : variable.name();
    }

    private String where(Shape shape, List<Shape> pair, int depth) {
        String mask = mask(pair.get(0), depth);
        List<String> sides =
                dice.shuffled(List.of(ints(pair.get(1), depth), dice.percent(50) ? scalar() : ints(shape, depth)));
        return "where(%s, %s, %s)".formatted(mask, sides.get(0), sides.get(1));
    }

    /** The bits of a NaN and the sign of a sum's zero are open, so one form drops them, and the other has neither. */
    private String bits(Shape shape, int depth) {
        return dice.percent(50)
                ? new Tiles(scope, Real.FLOAT).of(shape, depth).code() + ".toBits().and(0x7fffffff).min(0x7f800001)"
                : ints(shape, depth) + ".toFloat().div(3).toBits()";
    }

    private String reduction(Shape shape, int depth) {
        if (!shape.rows().unit() && !shape.cols().unit()) {
            return null;
        }
        boolean alongRows = shape.cols().unit();
        return ints(tiles.unreduced(shape, alongRows), depth)
                + (alongRows ? ".row" : ".col")
                + dice.word("Sum() Max() Min()");
    }

    private String leaders(Shape shape, int depth) {
        Axis cols = scope.rangeBeside(shape.rows());
        String tile = tiles.of(new Shape(shape.rows(), cols), depth).code();
        return shape.cols().unit()
                ? "%s.%s(%s)".formatted(tile, dice.word("rowArgMax rowArgMin"), cols.name())
                : "%s.rowArgTop(%s, %s.size())"
                        .formatted(tile, cols.name(), shape.cols().name());
    }

    private String gather(Shape shape, int depth) {
        Place place = new Places(scope).scattered(shape, Elements.INTS, _ -> true, depth);
        return place == null ? null : "%s.gatherInts(%s)".formatted(place.receiver(), place.arguments());
    }

    private String load(Shape shape) {
        Place place = new Places(scope).find(shape, Elements.INTS, false, _ -> true);
        return place == null ? null : Tiles.load(place, "loadInts", shape);
    }

    private String indices(Shape shape) {
        String rows = "rowIndices(" + shape.rows().name() + ")";
        String cols = "colIndices(" + shape.cols().name() + ")";
        if (shape.rows().unit()) {
            return shape.cols().unit() ? null : cols;
        }
        return shape.cols().unit() ? rows : rows + ".mul(3).sub(" + cols + ")";
    }
}
