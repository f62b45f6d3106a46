package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;
import static io.tilewright.processor.fuzz.Value.ANY;
import static io.tilewright.processor.fuzz.Value.EXACT;
import static io.tilewright.processor.fuzz.Value.SMALL;
import static io.tilewright.processor.fuzz.Variable.Axis.UNIT;

import io.tilewright.processor.fuzz.Places.Place;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Fit;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import io.tilewright.processor.fuzz.Variable.TileVariable;
import java.util.List;

/** Writes expressions of floats or of doubles, of a given shape, whose values the language defines exactly. */
final class Tiles {
    /** Sixteen times any of these, of a whole number from -8 to 8, is much further from a tie than its error. */
    private static final String APPROXIMATE = "exp expm1 log log1p tanh sigmoid erf erfc sin cos rsqrt";

    private final Scope scope;
    private final Dice dice;
    private final Real real;

    Tiles(Scope scope, Real real) {
        this.real = real;
        this.scope = scope;
        this.dice = scope.dice;
    }

    Value of(Shape shape, int depth) {
        if (depth <= 0) {
            return leaf(shape, ANY);
        }
        int less = depth - 1;
        return dice.choose(
                option(4, () -> leaf(shape, ANY)),
                option(9, () -> binary(shape, less)),
                option(5, () -> combine(of(shape, less), operator(), scalar(), " + 0")),
                option(3, () -> unary(of(shape, less))),
                option(1, () -> approximate(of(shape, less))),
                option(3, () -> where(shape, less)),
                option(2, () -> converted(shape, less)),
                option(1, () -> power(shape, less)),
                option(scope.program.sums ? 3 : 0, () -> scan(shape, less)),
                option(1, () -> top(shape, less)),
                option(10, () -> reduction(shape, less)),
                option(8, () -> matmul(shape, less)),
                option(4, () -> new Rearrangements(scope, other -> of(other, less)).of(shape, less)),
                option(1, () -> gatherRows(shape, less)),
                option(1, () -> gather(shape, less)),
                option(1, () -> either(shape, less)),
                option(1, () -> Calls.tile(scope, real, shape)));
    }

    /** A scalar that reduces a tile. */
    String toScalar(int depth) {
        Shape shape = scope.shape();
        Value tile = of(shape, depth);
        return scope.program.sums && dice.percent(50)
                ? tile.atMost(EXACT / shape.mostElements(), dice).code() + ".sum()"
                : tile.code() + dice.word(".max() .min()");
    }

    /** Null where the kernel may not multiply. */
    Value matmul(Shape shape, int depth) {
        if (scope.kind != Scope.Kind.CubeKernel || !scope.program.sums) {
            return null;
        }
        Axis inner = dice.percent(5) ? UNIT : scope.rangeBeside(shape.rows(), shape.cols());
        Value left = factor(new Shape(shape.rows(), inner), depth);
        Value right = factor(new Shape(inner, shape.cols()), depth);
        double bound = left.bound() * right.bound() * inner.mostIndices();
        return new Value(left.code() + ".matmul(" + right.code() + ")", real, bound, true);
    }

    Value scalar() {
        return dice.percent(scope.program.sums ? 70 : 30)
                ? value(String.valueOf(dice.between(-3, 3)), 3)
                : value(new Scalars(scope).anyNumber(dice.below(2)), ANY);
    }

    /** Two shapes that broadcast to {@code shape}. */
    List<Shape> operandShapes(Shape shape) {
        Shape column = new Shape(shape.rows(), UNIT);
        Shape row = new Shape(UNIT, shape.cols());
        return dice.shuffled(dice.choose(
                option(12, () -> List.of(shape, shape)),
                option(3, () -> List.of(shape, column)),
                option(3, () -> List.of(shape, row)),
                option(1, () -> List.of(shape, new Shape(UNIT, UNIT))),
                option(1, () -> List.of(column, row))));
    }

    TileVariable variable(String type, Shape shape) {
        return scope.any(
                TileVariable.class,
                t -> t.type().equals(type) && !t.resizable() && t.shape().sameSizes(shape));
    }

    static String load(Place place, String method, Shape shape) {
        String orientation = !place.inVector() ? "" : shape.rows().unit() ? "AsRow" : "AsColumn";
        return "%s.%s%s(%s)".formatted(place.receiver(), method, orientation, place.arguments());
    }

    /** Prefers a tensor whose bound is at most {@code limit}. */
    private Value leaf(Shape shape, double limit) {
        return dice.choose(
                option(limit == ANY ? 60 : 6, () -> {
                    TileVariable variable = variable(real.type, shape);
                    return variable == null ? null : variable.value();
                }),
                option(20, () -> {
                    Place place = new Places(scope).find(shape, source(), false, t -> t.bound() <= limit);
                    return place == null
                            ? null
                            : value(
                                    load(place, "load" + real.suffix, shape),
                                    place.tensor().bound());
                }),
                option(2, () -> padded(shape)),
                option(1, () -> random(shape)),
                option(1, () -> constant(shape)));
    }

    private Value value(String code, double bound) {
        return new Value(code, real, bound);
    }

    /** What a tensor to load from holds. */
    private Elements source() {
        return dice.percent(70) ? real.elements : Elements.FLOATS;
    }

    private Value converted(Shape shape, int depth) {
        String bits = dice.percent(30) ? ".bitsToFloat()" : ".toFloat()";
        return dice.choose(
                option(2, () -> new Tiles(scope, real.other()).of(shape, depth).to(real)),
                option(
                        1,
                        () -> Value.exact(new IntTiles(scope).ints(shape, depth))
                                .to(real)),
                option(1, () -> new Value(new IntTiles(scope).ints(shape, depth) + bits, Real.FLOAT, ANY).to(real)));
    }

    private Value random(Shape shape) {
        String draw = new IntTiles(scope).random("randomUniform", shape);
        return draw == null ? null : new Value(draw, Real.FLOAT, ANY).to(real);
    }

    private Value constant(Shape shape) {
        Value floats = filled(shape);
        Value converted = new Value(floats.code(), Real.FLOAT, floats.bound()).to(real);
        return real == Real.DOUBLE && dice.percent(50) ? combine(converted, "add", scalar(), "") : converted;
    }

    private Value filled(Shape shape) {
        Value fill = scalar();
        String rows = shape.rows().name();
        String cols = shape.cols().name();
        if (shape.cols().unit()) {
            Value column = value("fullColumn(%s, %s)".formatted(rows, fill.code()), fill.bound());
            return shape.rows().unit() ? column.then("colMax()", fill.bound()) : column;
        }
        if (shape.rows().unit()) {
            return value("fullRow(%s, %s)".formatted(cols, fill.code()), fill.bound());
        }
        return dice.percent(50)
                ? value("zeros(%s, %s)".formatted(rows, cols), 0)
                : value("full(%s, %s, %s)".formatted(rows, cols, fill.code()), fill.bound());
    }

    private Value padded(Shape shape) {
        Elements elements = source();
        TensorVariable tensor = scope.tensor(t -> t.holds(elements) && !t.vector() && t.fit() != Fit.PART);
        if (tensor == null || shape.rows().unit() || shape.cols().unit()) {
            return null;
        }
        Value fill = scalar();
        return value(
                "%s.load%sPadded(%s.shift(%d), %s.shift(%d), %s)"
                        .formatted(
                                tensor.name(),
                                real.suffix,
                                shape.rows().name(),
                                dice.between(-2, 2),
                                shape.cols().name(),
                                dice.between(-2, 2),
                                fill.code()),
                Math.max(tensor.bound(), fill.bound()));
    }

    private Value gather(Shape shape, int depth) {
        Place place = new Places(scope).scattered(shape, source(), _ -> true, depth);
        return place == null
                ? null
                : value(
                        "%s.gather%s(%s)".formatted(place.receiver(), real.suffix, place.arguments()),
                        place.tensor().bound());
    }

    private Value gatherRows(Shape shape, int depth) {
        Elements elements = source();
        TensorVariable tensor = scope.tensor(t -> t.holds(elements) && !t.vector());
        if (tensor == null || shape.rows().unit() || shape.cols().unit()) {
            return null;
        }
        Places places = new Places(scope);
        String cols = places.position(tensor, 1, shape.cols());
        String rows = cols == null ? null : places.rowNumbers(tensor, shape.rows(), depth);
        return rows == null
                ? null
                : value(
                        "%s.gather%sRows(%s, %s)"
                                .formatted(tensor.name(), real == Real.DOUBLE ? "Double" : "", rows, cols),
                        tensor.bound());
    }

    private String operator() {
        return dice.word("add add add sub sub mul mul min max div");
    }

    private Value binary(Shape shape, int depth) {
        List<Shape> pair = operandShapes(shape);
        return combine(of(pair.get(0), depth), operator(), of(pair.get(1), depth), ".add(0)");
    }

    /** {@code plusZero} clears the sign of a divisor's zero, which a sum leaves open. */
    private Value combine(Value left, String operator, Value right, String plusZero) {
        double bound = switch (operator) {
            case "add", "sub" -> left.bound() + right.bound();
            case "mul" -> left.bound() * right.bound();
            case "min", "max" -> Math.max(left.bound(), right.bound());
            default -> ANY;
        };
        String suffix = operator.equals("div") && scope.program.sums ? plusZero : "";
        return bound > EXACT
                ? left.sealed().then(operator + "(" + right.sealed().code() + suffix + ")", bound)
                : left.then(operator + "(" + right.code() + ")", bound);
    }

    private Value unary(Value operand) {
        return dice.choose(
                option(5, () -> operand.then(dice.word("neg() abs() floor() ceil() rint()"), operand.bound())),
                option(1, () -> operand.then(dice.percent(80) ? "abs().sqrt()" : "sqrt()", ANY)),
                option(1, () -> operand.then(scope.program.sums ? "add(0).reciprocal()" : "reciprocal()", ANY)));
    }

    private Value approximate(Value operand) {
        return operand.atMost(SMALL, dice)
                .then("add(0)." + dice.word(APPROXIMATE) + "().mul(16).rint()", 16 * Math.exp(SMALL) + 1);
    }

    /** Whole powers of small whole numbers, or their cubed roots, which lie as far from a tie as other functions. */
    private Value power(Shape shape, int depth) {
        if (dice.percent(40)) {
            return of(shape, depth).atMost(SMALL, dice).then("pow(1.5).mul(16).rint()", 16 * SMALL * SMALL);
        }
        List<Shape> pair = operandShapes(shape);
        Value base = of(pair.get(0), depth).atMost(SMALL, dice);
        Value exponent = of(pair.get(1), depth).atMost(SMALL, dice);
        return base.then("pow(" + exponent.code() + ".abs().min(4)).rint()", Math.pow(SMALL, 4));
    }

    private Value where(Shape shape, int depth) {
        List<Shape> pair = operandShapes(shape);
        boolean onlyScalars = dice.percent(10);
        String mask = new IntTiles(scope).mask(onlyScalars ? shape : pair.get(0), depth);
        List<Value> sides = dice.shuffled(List.of(
                onlyScalars ? scalar() : of(pair.get(1), depth),
                onlyScalars || dice.percent(40) ? scalar() : of(pair.get(dice.below(2)), depth)));
        String chosen = "where(%s, %s, %s)"
                .formatted(mask, sides.get(0).code(), sides.get(1).code());
        double bound = Math.max(sides.get(0).bound(), sides.get(1).bound());
        return new Value(chosen, onlyScalars ? Real.FLOAT : real, bound).to(real);
    }

    private Value either(Shape shape, int depth) {
        Value first = of(shape, depth);
        Value second = of(shape, depth);
        return new Value(
                "(%s ? %s : %s)".formatted(new Scalars(scope).condition(1), first.code(), second.code()),
                real,
                Math.max(first.bound(), second.bound()),
                first.product() || second.product());
    }

    /** A shape that a reduction along rows, or else down columns, turns into {@code shape}. */
    Shape unreduced(Shape shape, boolean alongRows) {
        Shape usual = scope.shape();
        Axis kept = alongRows ? shape.rows() : shape.cols();
        Axis folded = alongRows ? usual.cols() : usual.rows();
        if (kept.isLong() && folded.isLong()) {
            folded = scope.range();
        }
        return alongRows ? new Shape(kept, folded) : new Shape(folded, kept);
    }

    private Value reduction(Shape shape, int depth) {
        if (!shape.rows().unit() && !shape.cols().unit()) {
            return null;
        }
        boolean alongRows = shape.cols().unit() && (!shape.rows().unit() || dice.percent(50));
        Shape whole = unreduced(shape, alongRows);
        Value operand = of(whole, depth);
        String axis = alongRows ? "row" : "col";
        return scope.program.sums && dice.percent(60)
                ? accumulated(operand, axis, alongRows ? whole.cols() : whole.rows())
                : operand.then(axis + dice.word("Max() Min()"), operand.bound());
    }

    private Value scan(Shape shape, int depth) {
        boolean alongRows = dice.percent(60);
        return accumulated(of(shape, depth), alongRows ? "rowCum" : "colCum", alongRows ? shape.cols() : shape.rows());
    }

    /** Calls the method that has this prefix to "Sum" or "Prod". */
    private Value accumulated(Value operand, String prefix, Axis along) {
        if (dice.percent(80)) {
            Value terms = operand.atMost(EXACT / along.mostIndices(), dice);
            return terms.then(prefix + "Sum()", terms.bound() * along.mostIndices());
        }
        // Products of -1, 0, 1 and 2 are exact, and only a long one could overflow.
        String factors = along.isLong() ? "min(1).mul(-2).add(1)." : "min(3).mul(-1).add(2).";
        return operand.then("rint().abs()." + factors + prefix + "Prod()", ANY);
    }

    private Value top(Shape shape, int depth) {
        if (shape.cols().unit()) {
            return null;
        }
        Value operand = of(unreduced(shape, true), depth);
        return operand.then("rowTop(" + shape.cols().name() + ".size())", operand.bound());
    }

    private Value factor(Shape shape, int depth) {
        boolean transposed = dice.percent(30);
        Shape stored = transposed ? shape.transposed() : shape;
        Value value = (dice.percent(70) ? leaf(stored, SMALL) : of(stored, depth)).atMost(4 * SMALL, dice);
        return transposed ? value.transposed() : value;
    }
}
