package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.TileType.Element.DOUBLE;
import static io.tilewright.processor.internal.ir.TileType.Element.FLOAT;
import static io.tilewright.processor.internal.ir.TileType.Element.INT;
import static io.tilewright.processor.internal.ir.TileType.Element.MASK;
import static io.tilewright.processor.internal.ir.tile.LoopCode.calling;
import static io.tilewright.processor.internal.ir.tile.LoopCode.one;
import static io.tilewright.processor.internal.ir.tile.LoopCode.two;
import static io.tilewright.processor.internal.ir.tile.Signature.binary;
import static io.tilewright.processor.internal.ir.tile.Signature.choice;
import static io.tilewright.processor.internal.ir.tile.Signature.comparison;
import static io.tilewright.processor.internal.ir.tile.Signature.conversionTo;
import static io.tilewright.processor.internal.ir.tile.Signature.draw;
import static io.tilewright.processor.internal.ir.tile.Signature.unary;

import io.tilewright.loops.functions.Division;
import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.functions.RandomDraws;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functions that work on each element alone; {@link Apply} is a use of one. A row gives the API's method, the
 * element types that it takes and gives, and its code. The front end, the verifier and the emitter need no more.
 */
public enum Elementwise implements TileKind {
    /** A scalar in every element. */
    SPLAT("full", unary(FLOAT, DOUBLE, INT), one(x -> x)),
    /** The first index, counting up along the one range axis. */
    INDICES("indices", unary(INT), (first, position) -> position.add(first.getFirst())),
    ADD("add", binary(FLOAT, DOUBLE, INT), two(Expr::add)),
    SUB("sub", binary(FLOAT, DOUBLE, INT), two(Expr::sub)),
    MUL("mul", binary(FLOAT, DOUBLE, INT), two(Expr::mul)),
    DIV("div", binary(FLOAT, DOUBLE), two(Expr::div)),
    INT_DIV("div", binary(INT), two(Division::quotient)),
    INT_REM("rem", binary(INT), two(Division::remainder)),
    MIN("min", binary(FLOAT, DOUBLE, INT), two(Expr::min)),
    MAX("max", binary(FLOAT, DOUBLE, INT), two(Expr::max)),
    LT("lt", comparison(FLOAT, DOUBLE, INT), two(Expr::lt)),
    LE("le", comparison(FLOAT, DOUBLE, INT), two(Expr::le)),
    GT("gt", comparison(FLOAT, DOUBLE, INT), two(Expr::gt)),
    GE("ge", comparison(FLOAT, DOUBLE, INT), two(Expr::ge)),
    EQ("eq", comparison(FLOAT, DOUBLE, INT), two(Expr::eq)),
    NE("ne", comparison(FLOAT, DOUBLE, INT), two(Expr::ne)),
    IS_NAN("isNaN", conversionTo(MASK, FLOAT, DOUBLE), one(x -> x.ne(x))),
    AND("and", binary(MASK, INT), two(Expr::and)),
    OR("or", binary(MASK, INT), two(Expr::or)),
    XOR("xor", binary(INT), two(Expr::xor)),
    SHIFT_LEFT("shiftLeft", binary(INT), two(Expr::shiftLeft)),
    SHIFT_RIGHT("shiftRight", binary(INT), two(Expr::shiftRight)),
    SHIFT_RIGHT_UNSIGNED("shiftRightUnsigned", binary(INT), two(Expr::shiftRightUnsigned)),
    BIT_COUNT("bitCount", unary(INT), one(Expr::bitCount)),
    NOT("not", unary(MASK, INT), one(Expr::not)),
    /** A mask, then the values where it holds and where it does not. */
    WHERE("where", choice(FLOAT, DOUBLE, INT), (in, _) -> in.get(0).select(in.get(1), in.get(2))),
    TO_INT("toInt", conversionTo(INT, FLOAT, DOUBLE), one(x -> x.to(Lane.I32))),
    TO_FLOAT("toFloat", conversionTo(FLOAT, DOUBLE, INT), one(x -> x.to(Lane.F32))),
    TO_DOUBLE("toDouble", conversionTo(DOUBLE, FLOAT, INT), one(x -> x.to(Lane.F64))),
    TO_BITS("toBits", conversionTo(INT, FLOAT), one(Expr::reinterpret)),
    BITS_TO_FLOAT("bitsToFloat", conversionTo(FLOAT, INT), one(Expr::reinterpret)),
    NEG("neg", unary(FLOAT, DOUBLE, INT), one(Expr::neg)),
    ABS("abs", unary(FLOAT, DOUBLE, INT), one(Expr::abs)),
    SQRT("sqrt", unary(FLOAT, DOUBLE), one(Expr::sqrt)),
    RECIPROCAL("reciprocal", unary(FLOAT, DOUBLE), one(x -> x.constant(1).div(x))),
    RSQRT("rsqrt", unary(FLOAT, DOUBLE), one(x -> x.constant(1).div(x.sqrt()))),
    EXP("exp", unary(FLOAT, DOUBLE), calling(Functions.EXP)),
    /** What a pass makes of {@link #EXP} where the argument cannot be positive. */
    EXP_TO_ONE("exp", unary(FLOAT, DOUBLE), calling(Functions.EXP_TO_ONE)),
    EXPM1("expm1", unary(FLOAT, DOUBLE), calling(Functions.EXPM1)),
    POW("pow", binary(FLOAT, DOUBLE), two(Functions::pow)),
    LOG("log", unary(FLOAT, DOUBLE), calling(Functions.LOG)),
    LOG1P("log1p", unary(FLOAT, DOUBLE), calling(Functions.LOG1P)),
    TANH("tanh", unary(FLOAT, DOUBLE), calling(Functions.TANH)),
    SIGMOID("sigmoid", unary(FLOAT, DOUBLE), calling(Functions.SIGMOID)),
    ERF("erf", unary(FLOAT, DOUBLE), calling(Functions.ERF)),
    ERFC("erfc", unary(FLOAT, DOUBLE), calling(Functions.ERFC)),
    SIN("sin", unary(FLOAT, DOUBLE), calling(Functions.SIN)),
    COS("cos", unary(FLOAT, DOUBLE), calling(Functions.COS)),
    FLOOR("floor", unary(FLOAT, DOUBLE), calling(Functions.FLOOR)),
    CEIL("ceil", unary(FLOAT, DOUBLE), calling(Functions.CEIL)),
    RINT("rint", unary(FLOAT, DOUBLE), calling(Functions.RINT)),
    // These three take a row's index, a column's, and the low and the high half of the seed.
    RANDOM_INTS("randomInts", draw(INT), (in, _) -> RandomDraws.ints(in)),
    RANDOM_UNIFORM("randomUniform", draw(FLOAT), (in, _) -> RandomDraws.uniform(in)),
    RANDOM_NORMAL("randomNormal", draw(FLOAT), (in, _) -> RandomDraws.normal(in));

    private final String methodName;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
    private final List<Signature> signatures;

    @SuppressWarnings("ImmutableEnumChecker") // It has no state.
    private final LoopCode code;

    Elementwise(String methodName, List<Signature> signatures, LoopCode code) {
        this.methodName = methodName;
        this.signatures = signatures;
        this.code = code;
    }

    /** The method that the user called, such as {@code toInt}. */
    public String methodName() {
        return methodName;
    }

    public List<Signature> signatures() {
        return signatures;
    }

    public LoopCode code() {
        return code;
    }

    /** The number of operands, without the sizes. */
    public int arity() {
        return signatures.getFirst().takes().size();
    }

    /** Whether the API has it as a method of the tile that is its first operand. */
    public boolean hasReceiver() {
        return this != SPLAT && this != INDICES && this != WHERE && this != EXP_TO_ONE && !isRandom();
    }

    public boolean isRandom() {
        return this == RANDOM_INTS || this == RANDOM_UNIFORM || this == RANDOM_NORMAL;
    }

    /** The form that takes these arguments, if there is one. */
    @Nullable
    Signature signatureFor(List<Value> arguments) {
        for (Signature signature : signatures) {
            if (signature.accepts(arguments)) {
                return signature;
            }
        }
        return null;
    }

    @Override
    public Apply read(Operands operands) {
        List<Value> arguments = operands.take(arity());
        operands.require(signatureFor(arguments) != null, "it takes other element types");
        return new Apply(this, arguments, operands.sizeIfAny());
    }

    @Override
    public Set<Effect> effects() {
        return this == INT_DIV || this == INT_REM ? Set.of(Effect.FAILS) : Set.of();
    }

    @Override
    public String mnemonic() {
        return "tile." + TileKind.super.mnemonic();
    }
}
