package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Index;
import io.tilewright.processor.fuzz.Variable.Scalar;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import java.util.List;

/**
 * Writes scalar expressions of exactly the type asked for. None can throw. Those of depth 0 read only variables.
 */
final class Scalars {
    private static final String NUMBERS = "int int long float float double";

    private final Scope scope;
    private final Dice dice;

    Scalars(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
    }

    String anyType() {
        return dice.word(NUMBERS + " boolean");
    }

    String of(String type, int depth) {
        return type.equals("boolean") ? condition(depth) : number(type, depth);
    }

    /** An int from 0 to {@code most}. */
    String count(int most, int depth) {
        return dice.percent(40)
                ? String.valueOf(dice.between(0, most))
                : "Math.floorMod(%s, %d)".formatted(number("int", depth), most + 1);
    }

    String condition(int depth) {
        int less = depth - 1;
        return dice.choose(
                option(2, () -> variable("boolean")),
                option(
                        3,
                        () -> "(%s %% %d %s 0)".formatted(number("int", less), dice.between(2, 3), dice.word("== !="))),
                option(
                        4,
                        () -> "(%s %s %s)"
                                .formatted(anyNumber(less), dice.word("< <= > >= < > == !="), anyNumber(less))),
                option(depth > 0 ? 1 : 0, () -> "!" + condition(less)),
                option(
                        depth > 0 && scope.hasTiles() ? 1 : 0,
                        () -> new IntTiles(scope).mask(scope.shape(), less) + dice.word(".any() .all()")),
                option(
                        1,
                        () -> "%s(%s)"
                                .formatted(
                                        dice.word("Float.isNaN Float.isFinite Double.isInfinite"),
                                        number("float", less))),
                option(
                        depth > 0 ? 2 : 0,
                        () -> "(%s %s %s)"
                                .formatted(condition(less), dice.word("&& || && || ^ & | =="), condition(less))));
    }

    String anyNumber(int depth) {
        return number(dice.word(NUMBERS), depth);
    }

    String number(String type, int depth) {
        if (depth <= 0) {
            return dice.choose(
                    option(5, () -> variable(type)),
                    option(type.equals("int") ? 4 : 0, this::position),
                    option(2, () -> literal(type)));
        }
        int less = depth - 1;
        boolean whole = type.equals("int") || type.equals("long");
        return dice.choose(
                option(4, () -> number(type, 0)),
                option(5, () -> binary(number(type, less), "+ - *", number(dice.percent(25) ? "int" : type, less))),
                option(2, () -> binary(number(type, less), "/ %", divisor(type, less))),
                option(whole ? 2 : 0, () -> binary(number(type, less), "& | ^ << >> >>>", number("int", less))),
                option(1, () -> "(%s%s)".formatted(whole ? dice.word("- ~") : "-", number(type, less))),
                option(2, () -> "((%s) %s)".formatted(type, anyNumber(less))),
                option(2, () -> "(%s ? %s : %s)".formatted(condition(less), number(type, less), number(type, less))),
                option(
                        2,
                        () -> "Math.%s(%s, %s)"
                                .formatted(dice.word("min max"), number(type, less), number(type, less))),
                option(1, () -> mathFunction(type, number(type, less))),
                option(1, () -> boxFunction(type, less)),
                option(1, () -> switched(type, less)),
                option(1, () -> stepped(type)),
                option(3, () -> element(type)),
                option(scope.hasTiles() ? 3 : 0, () -> reduced(type, less)),
                option(1, () -> Calls.scalar(scope, type)));
    }

    /** Never zero if whole; never -0 otherwise, since a sum's zero may have either sign. */
    String divisor(String type, int depth) {
        return "(%s %s)".formatted(number(type, depth), type.equals("int") || type.equals("long") ? "| 1" : "+ 0");
    }

    /** A call for one element, up to its last index, or null. It may go through a view. */
    String access(TensorVariable tensor, String method) {
        String row = scope.indexWithin(tensor.shape().rows());
        if (row == null || tensor.vector()) {
            return row == null ? null : "%s.%s(%s".formatted(tensor.name(), method, row);
        }
        String col = scope.indexWithin(tensor.shape().cols());
        String form = tensor.access() == Variable.Access.PACKED || dice.percent(70)
                ? "%s.%s(%s, %s"
                : dice.pick(List.of("%1$s.select(0, %3$s).%2$s(%4$s", "%1$s.transpose().%2$s(%4$s, %3$s"));
        return col == null ? null : form.formatted(tensor.name(), method, row, col);
    }

    private String binary(String left, String operators, String right) {
        return "(%s %s %s)".formatted(left, dice.word(operators), right);
    }

    private String reduced(String type, int depth) {
        return switch (type) {
            case "int" -> dice.percent(50) ? new IntTiles(scope).toScalar(depth) : null;
            case "float" -> new Tiles(scope, Real.FLOAT).toScalar(depth);
            case "double" -> new Tiles(scope, Real.DOUBLE).toScalar(depth);
            default -> null;
        };
    }

    private String mathFunction(String type, String argument) {
        return switch (type) {
            case "double" -> "Math.%s(%s)".formatted(dice.word("abs sqrt floor ceil rint signum"), argument);
            case "float" -> "Math.%s(%s)".formatted(dice.word("abs signum"), argument);
            default -> "Math.%s(%s, %d)".formatted(dice.word("floorDiv ceilDiv max"), argument, dice.between(2, 5));
        };
    }

    /** None tells the zeros, or two NaNs, apart. */
    private String boxFunction(String type, int depth) {
        return switch (type) {
            case "int" ->
                "%s(%s)"
                        .formatted(
                                dice.word("Integer.bitCount Integer.reverse Integer.signum Long.numberOfLeadingZeros"),
                                number(type, depth));
            case "long" ->
                "Long.%s(%s, %s)"
                        .formatted(
                                dice.word("sum rotateLeft divideUnsigned remainderUnsigned"),
                                number(type, depth),
                                divisor("int", depth));
            case "float" -> "Float.float16ToFloat(Float.floatToFloat16(%s))".formatted(number(type, depth));
            default -> "StrictMath.%s(%s)".formatted(dice.word("cbrt atan tanh"), number(type, depth));
        };
    }

    private String switched(String type, int depth) {
        String loop = dice.percent(50) ? "for (int %s = 0; %1$s < 2; %1$s++) ".formatted(scope.program.fresh("y")) : "";
        return "(switch (%s) { case 0 -> %s; case 1, 3 -> { %sif (%s) yield +%s; yield +%s; } default -> %s; })"
                .formatted(
                        count(3, depth),
                        number("int", depth),
                        loop,
                        condition(depth),
                        number(type, depth),
                        number(type, 0),
                        number(type, 0));
    }

    private String variable(String type) {
        Scalar variable = scope.any(Scalar.class, v -> v.type().equals(type));
        return variable == null ? null : variable.name();
    }

    private String position() {
        Index index = scope.any(Index.class, _ -> true);
        return index != null && dice.percent(60)
                ? index.name()
                : scope.range().name() + dice.word(".size() .size() .start() .end()");
    }

    private String stepped(String type) {
        Scalar variable = scope.any(Scalar.class, v -> v.mutable() && v.type().equals(type));
        return variable == null
                ? null
                : dice.word("(%s++) (++%s) (%s--) (%s+=2)").formatted(variable.name());
    }

    private String element(String type) {
        Elements elements = elementsOf(type);
        TensorVariable tensor = scope.tensor(t -> t.holds(elements) && t.access() != Variable.Access.PACKED);
        String access = tensor == null ? null : access(tensor, "get" + accessor(elements));
        return access == null ? null : access + ")";
    }

    static Elements elementsOf(String type) {
        return switch (type) {
            case "int" -> Elements.INTS;
            case "long" -> Elements.LONGS;
            case "double" -> Elements.DOUBLES;
            default -> Elements.FLOATS;
        };
    }

    /** What follows "get" or "set". */
    static String accessor(Elements elements) {
        return switch (elements) {
            case FLOATS -> "";
            case INTS, COUNTS -> "Int";
            case LONGS -> "Long";
            case DOUBLES -> "Double";
        };
    }

    private String literal(String type) {
        boolean extreme = dice.percent(8);
        return dice.word(
                switch (type) {
                    case "int" -> extreme ? "Integer.MAX_VALUE Integer.MIN_VALUE 16777217" : "0 1 2 3 5 7 (-1) (-4)";
                    case "long" -> extreme ? "Long.MIN_VALUE 5000000000L" : "0L 1L 3L (-2L)";
                    case "float" ->
                        extreme ? "Float.NaN Float.NEGATIVE_INFINITY (-0f) 1e-42f" : "0f 1f 0.1f 2.5f (-3f)";
                    default -> extreme ? "Double.POSITIVE_INFINITY 1e300 (-0.0)" : "1.0 0.1 0.5 (-1.7)";
                });
    }
}
