package io.tilewright.loops.print;

import static java.util.stream.Collectors.joining;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Writes uniform expressions and stores in plain Java: all of the scalar form, and the vector form's indices. */
final class ScalarPrinter {
    /** Java's levels of precedence, from the loosest. */
    private enum Level {
        CHOICE,
        OR,
        AND,
        BITS,
        COMPARISON,
        SHIFT,
        SUM,
        PRODUCT,
        PREFIX,
        PRIMARY
    }

    private record Text(String code, Level level) {
        String atLeast(Level needed) {
            return level.compareTo(needed) < 0 ? "(" + code + ")" : code;
        }
    }

    private final Imports imports;
    private final Scope scope;
    private final boolean wide;
    private final Function<Expr.Call, String> functions;

    /** {@code functions} gives the method that stands for a call. */
    ScalarPrinter(Imports imports, Scope scope, boolean wide, Function<Expr.Call, String> functions) {
        this.imports = imports;
        this.scope = scope;
        this.wide = wide;
        this.functions = functions;
    }

    static String type(Type type) {
        return type.mask() ? "boolean" : type.lane().keyword();
    }

    String print(Expr expr) {
        return text(expr).code;
    }

    /** The statements of a store. */
    List<String> store(Place place, Expr value) {
        String element = place.format().isNarrow() ? cast(place.format().keyword(), value).code : print(value);
        return address(place.plus(place.position()))
                .store(
                        (array, index) -> array + "[" + index + "] = " + element,
                        (segment, offset) ->
                                segment + ".set(" + layout(place.format()) + ", " + offset + ", " + element + ")");
    }

    /** Of the place's start. */
    Address address(Place place) {
        Memory memory = place.memory();
        Expr start = place.start();
        Expr index = memory.kind() == Memory.Kind.ANY_TILE
                ? inElements(start, place.format().bytes())
                : start;
        return new Address(memory.kind(), scope.nameOf(memory), print(index), scope.segmentOf(memory), print(start));
    }

    /** A loop's counter stays an int, or C2 would check the index on every turn. */
    private static Expr inElements(Expr bytes, int size) {
        if (bytes instanceof Expr.Binary(Binary operator, Expr left, Expr right, Type _)) {
            if (operator == Binary.ADD) {
                return inElements(left, size).add(inElements(right, size));
            }
            if (operator == Binary.MUL
                    && left instanceof Expr.Convert(Lane _, Expr count)
                    && right.equals(right.constant(size))) {
                return count.to(Lane.I32);
            }
        }
        return bytes.shiftRight(Integer.numberOfTrailingZeros(size)).to(Lane.I32);
    }

    private Text text(Expr expr) {
        return switch (expr) {
            case Expr.Constant e -> {
                String literal = Literals.of(e, imports);
                yield new Text(literal, literal.startsWith("-") ? Level.PREFIX : Level.PRIMARY);
            }
            case Expr.Variable e -> primary(scope.nameOf(e));
            case Expr.LaneCount _ -> primary(wide ? "WIDE_LANES" : "LANES");
            case Expr.RowStart e -> rowStart(e);
            case Expr.Load(Place place) -> load(place);
            case Expr.Unary e -> unary(e);
            case Expr.Binary e -> binary(e);
            case Expr.Fma e ->
                call(imports.member("io.tilewright.internal.math.ScalarMath.fma"), e.left(), e.right(), e.addend());
            case Expr.Compare e -> infix(e.left(), symbol(e.operator()), e.right(), Level.COMPARISON, Level.SHIFT);
            case Expr.Select e -> choice(e.mask(), print(e.yes()), e.no());
            case Expr.Convert e -> cast(e.lane().keyword(), e.operand());
            case Expr.Reinterpret e -> call(reinterpretation(e.operand().type().lane()), e.operand());
            case Expr.Call e -> call(functions.apply(e), e.arguments().toArray(Expr[]::new));
            case Expr.Patch e ->
                choice(e.mask(), call(imports.type(e.owner()) + "." + e.method(), e.argument()).code, e.usual());
            case Expr.Pick _, Expr.AcrossLanes _ -> throw new IllegalStateException("scalar code has no lanes");
        };
    }

    private Text load(Place place) {
        Address address = address(place.plus(place.position()));
        String code = address.load(
                (array, index) -> array + "[" + index + "]",
                (segment, offset) -> segment + ".get(" + layout(place.format()) + ", " + offset + ")");
        return new Text(code, address.isChoice() ? Level.CHOICE : Level.PRIMARY);
    }

    private Text rowStart(Expr.RowStart start) {
        String tile = scope.parameterOf(start.tile());
        Expr row = start.row();
        if (start.tile().kind() == Memory.Kind.ANY_TILE) {
            return call(tile + ".byteAt", row);
        }
        return row.equals(Expr.of(0))
                ? primary(tile + ".offset")
                : new Text(
                        tile + ".offset + " + text(row).atLeast(Level.PRODUCT) + " * " + tile + ".stride", Level.SUM);
    }

    private Text unary(Expr.Unary e) {
        Expr operand = e.operand();
        Lane lane = operand.type().lane();
        return switch (e.operator()) {
            case NEG -> prefix("-", operand);
            case NOT -> prefix(operand.type().mask() ? "!" : "~", operand);
            case ABS -> call(imports.lang("Math") + ".abs", operand);
            case SQRT -> widened(lane == Lane.F32 ? "(float) " : "", call(imports.lang("Math") + ".sqrt", operand));
            case BIT_COUNT ->
                lane == Lane.I32
                        ? call(imports.lang("Integer") + ".bitCount", operand)
                        : widened("(long) ", call(imports.lang("Long") + ".bitCount", operand));
            case FROM_HALF ->
                primary(imports.lang("Float") + ".float16ToFloat("
                        + (operand instanceof Expr.Load(Place place) && place.format() == Format.I16
                                ? print(operand)
                                : cast("short", operand).code)
                        + ")");
            case TO_HALF -> widened("(int) ", call(imports.lang("Float") + ".floatToFloat16", operand));
        };
    }

    /** Mixed bitwise operators get parentheses that Java does not need, but a reader does. */
    private Text binary(Expr.Binary e) {
        Expr left = e.left();
        Expr right = e.right();
        boolean masks = e.type().mask();
        return switch (e.operator()) {
            case ADD -> infix(left, "+", right, Level.SUM, Level.SUM);
            case SUB -> infix(left, "-", right, Level.SUM, Level.SUM);
            case MUL -> infix(left, "*", right, Level.PRODUCT, Level.PRODUCT);
            case DIV -> infix(left, "/", right, Level.PRODUCT, Level.PRODUCT);
            case REM -> infix(left, "%", right, Level.PRODUCT, Level.PRODUCT);
            case MIN, MAX ->
                call(imports.lang("Math") + "." + e.operator().name().toLowerCase(Locale.ROOT), left, right);
            case AND -> masks ? infix(left, "&&", right, Level.AND, Level.AND) : bits(left, "&", right);
            case OR -> masks ? infix(left, "||", right, Level.OR, Level.BITS) : bits(left, "|", right);
            case XOR -> bits(left, "^", right);
            case SHIFT_LEFT -> infix(left, "<<", right, Level.SHIFT, Level.PREFIX);
            case SHIFT_RIGHT -> infix(left, ">>", right, Level.SHIFT, Level.PREFIX);
            case SHIFT_RIGHT_UNSIGNED -> infix(left, ">>>", right, Level.SHIFT, Level.PREFIX);
            case ROTATE_LEFT ->
                call(
                        imports.lang(e.type().lane() == Lane.I32 ? "Integer" : "Long") + ".rotateLeft",
                        left,
                        right.to(Lane.I32));
        };
    }

    private Text bits(Expr left, String symbol, Expr right) {
        return infix(left, symbol, right, Level.BITS, Level.PREFIX);
    }

    /** An operand of a level below {@code bare} is in parentheses, and so is a right one of the operator's own. */
    private Text infix(Expr left, String symbol, Expr right, Level level, Level bare) {
        Text second = text(right);
        return new Text(
                text(left).atLeast(bare) + " " + symbol + " "
                        + second.atLeast(second.level == level ? Level.PRIMARY : bare),
                level);
    }

    private Text choice(Expr mask, String yes, Expr no) {
        return new Text(text(mask).atLeast(Level.OR) + " ? " + yes + " : " + print(no), Level.CHOICE);
    }

    private Text prefix(String symbol, Expr operand) {
        return new Text(symbol + text(operand).atLeast(Level.PRIMARY), Level.PREFIX);
    }

    private Text cast(String keyword, Expr operand) {
        return new Text("(" + keyword + ") " + text(operand).atLeast(Level.PREFIX), Level.PREFIX);
    }

    private static Text widened(String cast, Text call) {
        return cast.isEmpty() ? call : new Text(cast + call.code, Level.PREFIX);
    }

    private Text call(String method, Expr... arguments) {
        return primary(Arrays.stream(arguments).map(this::print).collect(joining(", ", method + "(", ")")));
    }

    private static Text primary(String code) {
        return new Text(code, Level.PRIMARY);
    }

    private String reinterpretation(Lane from) {
        return switch (from) {
            case F32 -> imports.lang("Float") + ".floatToRawIntBits";
            case F64 -> imports.lang("Double") + ".doubleToRawLongBits";
            case I32 -> imports.lang("Float") + ".intBitsToFloat";
            case I64 -> imports.lang("Double") + ".longBitsToDouble";
        };
    }

    private String layout(Format format) {
        String name = "JAVA_" + format.keyword().toUpperCase(Locale.ROOT) + (format.bytes() == 1 ? "" : "_UNALIGNED");
        return imports.member("java.lang.foreign.ValueLayout." + name);
    }

    private static String symbol(Operators.Comparison comparison) {
        return switch (comparison) {
            case LT -> "<";
            case LE -> "<=";
            case GT -> ">";
            case GE -> ">=";
            case EQ -> "==";
            case NE -> "!=";
        };
    }
}
