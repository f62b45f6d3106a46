package io.tilewright.loops.print;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.ir.Type;
import io.tilewright.loops.ir.Weights;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Writes expressions and stores on the Vector API, within the rules that keep C2 from boxing: species and operators are
 * constants, no vector crosses a call, and a carried vector is an argument wherever it can be, not a receiver.
 *
 * <p>The API's final methods, such as {@code add} and {@code intoArray}, also need a receiver whose class C2 knows. In a
 * light method it is enough to cast what is loaded, broadcast or converted. In a heavy one C2 loses track of the classes
 * halfway, so arithmetic goes through the abstract {@code lanewise}, and the other final methods' receivers are cast.
 */
final class VectorPrinter {
    /** At about 45 operations a method has so many nodes that C2 puts off inlining the rest. */
    private static final int MOST_LIGHT_WEIGHT = 28;

    private final Imports imports;
    private final Scope scope;
    private final ScalarPrinter scalars;
    private final VectorConstants constants;
    private final boolean wide;
    private final boolean heavy;
    private final Set<Expr> carried;

    /** {@code carried} are the variables that are assigned more than once. */
    VectorPrinter(
            Imports imports,
            Scope scope,
            ScalarPrinter scalars,
            VectorConstants constants,
            Procedure procedure,
            Set<Expr> carried) {
        this.imports = imports;
        this.scope = scope;
        this.scalars = scalars;
        this.constants = constants;
        wide = procedure.wide();
        heavy = Weights.of(procedure.body()) > MOST_LIGHT_WEIGHT;
        this.carried = carried;
    }

    String type(Type type) {
        Format format = Format.of(type.lane());
        return type.mask() ? constants.generic("VectorMask", format) : constants.vectorClass(format);
    }

    /** A vector or a mask, even if the value is the same in all lanes. */
    String vector(Expr expr) {
        Type type = expr.type();
        if (!type.varying()) {
            return type.mask()
                    ? mask(expr, type.lane())
                    : made(
                            type(type) + ".broadcast(" + species(type.lane()) + ", " + scalars.print(expr) + ")",
                            Format.of(type.lane()));
        }
        return switch (expr) {
            case Expr.Variable e -> scope.nameOf(e);
            case Expr.Load(Place place) -> load(place);
            case Expr.Pick e ->
                load(e.first()) + ".rearrange(" + constants.pick(type.lane(), wide, e.mask(), e.offset()) + ")";
            case Expr.Unary e -> vector(e.operand()) + unary(e);
            case Expr.Binary e -> binary(e);
            case Expr.Fma e -> fma(e);
            case Expr.Compare e ->
                vector(e.left()) + ".compare(" + operator(e.operator().name()) + ", " + asItIs(e.right()) + ")";
            case Expr.Select e -> select(e);
            case Expr.Convert e ->
                converted(receiver(e.operand()), Format.of(e.operand().type().lane()), Format.of(e.lane()));
            case Expr.Reinterpret e ->
                made(receiver(e.operand()) + reinterpretation(type.lane()), Format.of(type.lane()));
            case Expr.LaneIndex _ -> constants.indices(Lane.I32, wide);
            case Expr.UpperLanes e -> constants.upperLanes(e.lane(), wide, e.distance());
            case Expr.Swap e ->
                vector(e.operand()) + ".rearrange(" + constants.swap(type.lane(), wide, e.distance()) + ")";
            case Expr.Zip e ->
                constants.zip(type.lane(), wide, e.upper()) + ".selectFrom(" + vector(e.even()) + ", " + vector(e.odd())
                        + ")";
            case Expr.Constant _, Expr.LaneCount _, Expr.RowStart _, Expr.FirstLane _, Expr.Reduce _ ->
                throw new IllegalStateException("a uniform value varies");
            case Expr.Call _, Expr.Patch _ -> throw new IllegalStateException("a function was not expanded");
        };
    }

    /** A uniform value. Only at its root may it be taken from a vector. */
    String scalar(Expr expr) {
        return switch (expr) {
            case Expr.FirstLane e -> vector(e.operand()) + ".lane(0)";
            case Expr.Reduce e ->
                vector(e.operand()) + ".reduceLanes(" + operator(e.operator().name()) + ")";
            default -> scalars.print(expr);
        };
    }

    /** The statements of a store. */
    List<String> store(Stmt.Store store) {
        Format format = store.place().format();
        String lanes = receiver(store.value());
        String value = format.isNarrow() ? converted(lanes, Format.of(format.lane()), format) : lanes;
        String end = store.mask() == null ? ")" : ", " + mask(store.mask(), format.lane()) + ")";
        return address(store.place())
                .store(
                        (array, index) -> value + ".intoArray(" + array + ", " + index + end,
                        (segment, offset) -> value + ".intoMemorySegment(" + segment + ", " + offset + order() + end);
    }

    /** Lanes go to the runtime and back in an array, since a vector that crossed a call or a merge would be boxed. */
    String patch(Expr.Patch patch, Lines lines) {
        Lane lane = patch.type().lane();
        String partials = imports.runtime("warm.Partials");
        String slow = scope.declare(patch, "slow");
        String plural = lane.keyword() + "s";
        lines.statement(lane.keyword() + "[] " + slow + " = " + partials + ".UNUSED_" + plural.toUpperCase(Locale.ROOT))
                .open("if (" + vector(patch.mask()) + ".anyTrue())")
                .statement(slow + " = " + partials + "." + plural + "(0)")
                .statement(receiver(patch.argument()) + ".intoArray(" + slow + ", 0)")
                .statement(imports.type(patch.owner()) + "." + patch.method() + "(" + slow + ", "
                        + scalars.print(Expr.LANES) + ")")
                .close();
        return vector(patch.usual()) + ".blend(" + type(patch.type()) + ".fromArray(" + species(lane) + ", " + slow
                + ", 0), " + mask(patch.mask(), lane) + ")";
    }

    /** A vector that the API declares to be of any class. */
    private String made(String vector, Format format) {
        return heavy ? vector : constants.exact(vector, format, wide);
    }

    /** A vector for a final method to be called on. */
    private String receiver(Expr expr) {
        boolean isCast = !heavy || expr instanceof Expr.Convert;
        return isCast
                ? vector(expr)
                : constants.exact(vector(expr), Format.of(expr.type().lane()), wide);
    }

    /** The overloads that take a scalar are final. */
    private String argument(Expr expr) {
        return heavy ? vector(expr) : asItIs(expr);
    }

    private String asItIs(Expr expr) {
        return expr.type().varying() ? vector(expr) : scalars.print(expr);
    }

    private String load(Place place) {
        Format format = place.format();
        String type = constants.vectorClass(format);
        String species = constants.species(format, wide);
        Address address = address(place);
        String loaded = address.load(
                (array, index) -> type + ".fromArray(" + species + ", " + array + ", " + index + ")",
                (segment, offset) ->
                        type + ".fromMemorySegment(" + species + ", " + segment + ", " + offset + order() + ")");
        return format.isNarrow()
                ? converted(constants.exact(loaded, format, wide), format, Format.of(format.lane()))
                : made(heavy && address.isChoice() ? "(" + loaded + ")" : loaded, format);
    }

    private Address address(Place place) {
        return scalars.address(place.isVarying() ? place : place.plus(place.position()));
    }

    private String order() {
        return ", " + constants.byteOrder();
    }

    private String unary(Expr.Unary e) {
        return switch (e.operator()) {
            case NEG, ABS, SQRT, NOT ->
                heavy && !e.type().mask()
                        ? ".lanewise(" + operator(e.operator().name()) + ")"
                        : "." + e.operator().name().toLowerCase(Locale.ROOT) + "()";
            case BIT_COUNT -> ".lanewise(" + operator("BIT_COUNT") + ")";
            case FROM_HALF, TO_HALF -> throw new IllegalStateException("vectors have no F16");
        };
    }

    private String binary(Expr.Binary e) {
        // Beside a carried vector, even a scalar's broadcast is the better receiver.
        boolean leftIsCarried = isCarried(e.left()) && e.left().type().varying();
        boolean rightIsCarried = isCarried(e.right()) && e.right().type().varying();
        boolean swaps = e.operator().commutes()
                && (leftIsCarried == rightIsCarried ? isBetterReceiver(e.right(), e.left()) : leftIsCarried);
        Expr receiver = swaps ? e.right() : e.left();
        Expr other = swaps ? e.left() : e.right();
        String method = switch (e.operator()) {
            case ADD, SUB, MUL, DIV, MIN, MAX, AND, OR ->
                heavy && !e.type().mask()
                        ? lanewise(e.operator().name())
                        : e.operator().name().toLowerCase(Locale.ROOT) + "(";
            case XOR -> lanewise("XOR");
            case SHIFT_LEFT -> lanewise("LSHL");
            case SHIFT_RIGHT -> lanewise("ASHR");
            case SHIFT_RIGHT_UNSIGNED -> lanewise("LSHR");
            case ROTATE_LEFT -> lanewise("ROL");
            case REM -> throw new IllegalStateException("vectors have no remainder");
        };
        if (e.type().mask()) {
            return mask(receiver, e.type().lane()) + "." + method
                    + mask(other, e.type().lane()) + ")";
        }
        return isShift(e) && !other.type().varying()
                ? receiver(receiver) + "." + method + asItIs(other) + ")"
                : vector(receiver) + "." + method + argument(other) + ")";
    }

    /** Shifts by a scalar have faster instructions than those by a vector. */
    private static boolean isShift(Expr.Binary e) {
        return switch (e.operator()) {
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT -> true;
            default -> false;
        };
    }

    private String fma(Expr.Fma e) {
        boolean swaps = isBetterReceiver(e.right(), e.left());
        Expr factor = swaps ? e.left() : e.right();
        String method = !heavy && factor.type().varying() == e.addend().type().varying() ? "fma(" : lanewise("FMA");
        return vector(swaps ? e.right() : e.left()) + "." + method + argument(factor) + ", " + argument(e.addend())
                + ")";
    }

    private String select(Expr.Select e) {
        String mask = mask(e.mask(), e.type().lane());
        return isCarried(e.no()) && isBetterReceiver(e.yes(), e.no())
                ? vector(e.yes()) + ".blend(" + vector(e.no()) + ", " + mask + ".not())"
                : vector(e.no()) + ".blend(" + argument(e.yes()) + ", " + mask + ")";
    }

    private boolean isBetterReceiver(Expr candidate, Expr usual) {
        return candidate.type().varying() && (!usual.type().varying() || (isCarried(usual) && !isCarried(candidate)));
    }

    private boolean isCarried(Expr expr) {
        return expr instanceof Expr.Variable && carried.contains(expr);
    }

    /** A uniform mask may come from doubles in a loop that has no vector of them, so it is made in the lanes that use it. */
    private String mask(Expr mask, Lane lane) {
        if (!mask.type().varying()) {
            return species(lane) + ".maskAll(" + scalars.print(mask) + ")";
        }
        return vector(mask) + (mask.type().lane() == lane ? "" : ".cast(" + species(lane) + ")");
    }

    private String converted(String vector, Format from, Format to) {
        String conversion = operator(initial(from) + "2" + initial(to));
        String call = from.bytes() == to.bytes()
                ? ".convert(" + conversion + ", 0)"
                : ".convertShape(" + conversion + ", " + constants.species(to, wide) + ", 0)";
        return constants.exact(vector + call, to, wide);
    }

    private static String reinterpretation(Lane to) {
        return switch (to) {
            case F32 -> ".reinterpretAsFloats()";
            case F64 -> ".reinterpretAsDoubles()";
            case I32 -> ".reinterpretAsInts()";
            case I64 -> ".reinterpretAsLongs()";
        };
    }

    private static String initial(Format format) {
        return format.keyword().substring(0, 1).toUpperCase(Locale.ROOT);
    }

    private String lanewise(String name) {
        return "lanewise(" + operator(name) + ", ";
    }

    private String operator(String name) {
        return imports.member("jdk.incubator.vector.VectorOperators." + name);
    }

    private String species(Lane lane) {
        return constants.species(Format.of(lane), wide);
    }
}
