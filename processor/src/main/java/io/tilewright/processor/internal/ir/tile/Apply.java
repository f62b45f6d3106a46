package io.tilewright.processor.internal.ir.tile;

import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Type;
import io.tilewright.loops.ir.Weights;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A use of an {@link Elementwise} function.
 *
 * @param arguments tiles, and scalars that stand for every element
 * @param size the result's. Shape inference adds it, but with no tile among the arguments it is there from the start, as
 *     are the result's axis kinds. Within a {@link FusedLoop} there is none
 */
public record Apply(
        Elementwise kind, List<Value> arguments, @Nullable Size size) implements TileOperation {
    private static final Map<Object, Integer> WEIGHTS = new ConcurrentHashMap<>();

    @Override
    public List<Value> operands() {
        return Size.after(arguments, size);
    }

    public Signature signature() {
        return Objects.requireNonNull(kind.signatureFor(arguments));
    }

    /** How many vector operations it takes, counted in its code. */
    public int weight() {
        if (kind == Elementwise.POW && arguments.getLast().constant() instanceof Number exponent) {
            Expr base = new Expr.Variable("x", Type.varying(signature().gives().lane()));
            return Weights.of(Functions.pow(base, base.constant(exponent)));
        }
        return WEIGHTS.computeIfAbsent(List.of(kind, signature()), _ -> {
            List<Expr> standIns = signature().takes().stream()
                    .<Expr>map(
                            element -> new Expr.Variable("x", new Type(element.lane(), element == Element.MASK, true)))
                    .toList();
            return Weights.of(kind.code().of(standIns, new Expr.LaneIndex()));
        });
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        TileType result = null;
        for (Value argument : arguments) {
            if (argument.isTile()) {
                TileType next = types.apply(argument);
                result = result == null
                        ? next
                        : next.withAxes(
                                result.rows().broadcast(next.rows()),
                                result.cols().broadcast(next.cols()));
            }
        }
        Element gives = signature().gives();
        return result == null ? TileType.unknown(gives) : new TileType(gives, result.rows(), result.cols());
    }

    @Override
    public Size inferSize(Sizes sizes) {
        if (size != null) {
            return size;
        }
        List<Value> rows = new ArrayList<>();
        List<Value> cols = new ArrayList<>();
        for (Value argument : arguments) {
            if (argument.isTile() && argument.tileType().rows() == Axis.RANGE) {
                rows.add(sizes.of(argument).rows());
            }
            if (argument.isTile() && argument.tileType().cols() == Axis.RANGE) {
                cols.add(sizes.of(argument).cols());
            }
        }
        return new Size(
                        common(rows, "the row counts of " + kind.methodName(), sizes),
                        common(cols, "the column counts of " + kind.methodName(), sizes))
                .narrowedTo(resultType(Value::tileType));
    }

    /** The size that all of {@code candidates} must share; a constant if one is. */
    private static Value common(List<Value> candidates, String what, Sizes sizes) {
        List<Value> constants = candidates.stream()
                .filter(candidate -> candidate.constant() != null)
                .distinct()
                .toList();
        candidates.forEach(candidate -> sizes.requireSame(candidates.getFirst(), candidate, what));
        if (constants.size() > 1) {
            sizes.requireSame(constants.getFirst(), constants.getLast(), what);
        }
        if (candidates.isEmpty() || constants.size() > 1) {
            // Unknown, or a mistake, which must not cause a second error further on.
            return Value.undefined(Scalar.INT);
        }
        return constants.isEmpty() ? candidates.getFirst() : constants.getFirst();
    }

    @Override
    public Apply sized(Size inferred, Sizes sizes) {
        return new Apply(kind, arguments, inferred);
    }

    @Override
    public @Nullable String suggestName(TileType result) {
        return kind != Elementwise.INDICES ? null : result.rows() == Axis.UNIT ? "colIndices" : "rowIndices";
    }
}
