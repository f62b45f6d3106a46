package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.TileType.Element.FLOAT;
import static io.tilewright.processor.internal.ir.TileType.Element.INT;
import static io.tilewright.processor.internal.ir.TileType.Element.MASK;
import static io.tilewright.processor.internal.ir.tile.Signature.binary;
import static io.tilewright.processor.internal.ir.tile.Signature.choice;
import static io.tilewright.processor.internal.ir.tile.Signature.comparison;
import static io.tilewright.processor.internal.ir.tile.Signature.conversionTo;
import static io.tilewright.processor.internal.ir.tile.Signature.unary;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functions that work on each element alone; {@link Apply} is a use of one. A row gives the API's method and the
 * element types that it takes and gives, from which the front end and the verifier know it.
 */
public enum Elementwise implements TileKind {
    /** A scalar in every element. */
    SPLAT("full", unary(FLOAT)),
    /** The first index, counting up along the one range axis. */
    INDICES("indices", unary(INT)),
    ADD("add", binary(FLOAT, INT)),
    SUB("sub", binary(FLOAT, INT)),
    MUL("mul", binary(FLOAT, INT)),
    DIV("div", binary(FLOAT)),
    INT_DIV("div", binary(INT)),
    INT_REM("rem", binary(INT)),
    MIN("min", binary(FLOAT, INT)),
    MAX("max", binary(FLOAT, INT)),
    LT("lt", comparison(FLOAT, INT)),
    LE("le", comparison(FLOAT, INT)),
    GT("gt", comparison(FLOAT, INT)),
    GE("ge", comparison(FLOAT, INT)),
    EQ("eq", comparison(FLOAT, INT)),
    NE("ne", comparison(FLOAT, INT)),
    AND("and", binary(MASK)),
    OR("or", binary(MASK)),
    NOT("not", unary(MASK)),
    /** A mask, then the values where it holds and where it does not. */
    WHERE("where", choice(FLOAT, INT)),
    TO_INT("toInt", conversionTo(INT, FLOAT)),
    TO_FLOAT("toFloat", conversionTo(FLOAT, INT)),
    NEG("neg", unary(FLOAT)),
    ABS("abs", unary(FLOAT)),
    SQRT("sqrt", unary(FLOAT)),
    RECIPROCAL("reciprocal", unary(FLOAT)),
    RSQRT("rsqrt", unary(FLOAT), 2),
    EXP("exp", unary(FLOAT), 18),
    LOG("log", unary(FLOAT), 24),
    LOG1P("log1p", unary(FLOAT), 30),
    TANH("tanh", unary(FLOAT), 22),
    SIGMOID("sigmoid", unary(FLOAT), 18),
    ERF("erf", unary(FLOAT), 19),
    ERFC("erfc", unary(FLOAT), 32),
    SIN("sin", unary(FLOAT), 40),
    COS("cos", unary(FLOAT), 40),
    FLOOR("floor", unary(FLOAT), 8),
    RINT("rint", unary(FLOAT), 6);

    private final String methodName;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
    private final List<Signature> signatures;

    private final int weight;

    Elementwise(String methodName, List<Signature> signatures) {
        this(methodName, signatures, 1);
    }

    Elementwise(String methodName, List<Signature> signatures, int weight) {
        this.methodName = methodName;
        this.signatures = signatures;
        this.weight = weight;
    }

    /** The method that the user called, such as {@code toInt}. */
    public String methodName() {
        return methodName;
    }

    public List<Signature> signatures() {
        return signatures;
    }

    /** Roughly how many vector operations it takes. */
    public int weight() {
        return weight;
    }

    /** The number of operands, without the sizes. */
    public int arity() {
        return signatures.getFirst().takes().size();
    }

    /** Whether it is a method of the tile that is its first operand, and not a function of {@code Kernels}. */
    public boolean hasReceiver() {
        return this != SPLAT && this != INDICES && this != WHERE;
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
