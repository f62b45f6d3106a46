package io.tilewright.processor.internal.ir.verify;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.BufferCall;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduce;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verifier's rules for what computes or holds tiles, before and after buffers take their place. */
final class TileRules {
    private TileRules() {}

    static void verify(Op op) {
        for (Value target : Into.targetsOf(op)) {
            op.require(target.isBuffer(), "a target is no buffer");
        }
        // Reading an operation checks the number and the types of its operands.
        switch (TileOperation.of(op)) {
            case FusedLoop loop -> fused(op, loop);
            case Matmul matmul -> {
                gives(op, matmul.resultType(TileRules::typeOf));
                Value addend = matmul.addend();
                op.require(addend == null || fits(addend, op.result().type()), "its addend has other axis kinds");
            }
            case TileOperation operation -> gives(op, operation.resultType(TileRules::typeOf));
            case null -> memory(op);
        }
    }

    private static void memory(Op op) {
        switch (Into.kindOf(op)) {
            case BufferCall call ->
                gives(op, call.gives().stream().<Type>map(TileType::unknown).toList());
            case BufferOp buffer
            when buffer.moves() ->
                op.require(
                        op.operands().getFirst().element()
                                == op.operands().getLast().element(),
                        "its buffers hold different element types");
            case Declare declare ->
                op.require(
                        op.result().isBuffer()
                                && (declare == Declare.BUFFER
                                        || Declare.original(op)
                                                .type()
                                                .equals(op.result().type())),
                        "it declares no buffer, or shares one between element types");
            default -> {}
        }
    }

    private static void gives(Op op, @Nullable Type expected) {
        gives(op, expected == null ? List.<Type>of() : List.of(expected));
    }

    private static void gives(Op op, List<Type> expected) {
        List<Value> outputs = outputs(op);
        op.require(outputs.size() == expected.size(), "it gives another number of results");
        for (int i = 0; i < outputs.size(); i++) {
            op.require(fits(outputs.get(i), expected.get(i)), "its result has the wrong type");
        }
    }

    private static void fused(Op op, FusedLoop loop) {
        op.require(op.regions().size() == 1, "it needs one region");
        Region body = op.body();
        op.require(allFit(loop.inputs(), body.params()), "its params do not match its inputs");
        op.require(allFit(outputs(op), body.yields()), "its yields do not match its results");

        TileType shape =
                new TileType(Element.FLOAT, loop.kind().rows(), loop.kind().cols());
        Set<Value> inside = new HashSet<>(body.params());
        for (Op step : body.ops()) {
            for (Value operand : step.operands()) {
                step.require(!operand.isVariable() || inside.contains(operand), "it reaches out of its fused loop");
            }
            boolean belongs = switch (TileOperation.of(step)) {
                case Apply apply ->
                    apply.size() == null
                            && (apply.kind() == Elementwise.SPLAT
                                    || !typeOf(step.result()).contradictsAxesOf(shape));
                case Reduce reduce ->
                    reduce.whole() == null
                            && !body.contains(user -> user.operands().contains(step.result()))
                            && !typeOf(reduce.tile()).contradictsAxesOf(shape);
                case null, default -> false;
            };
            step.require(belongs, "it does not belong in this fused loop");
            inside.add(step.result());
        }
        for (Value yielded : body.yields()) {
            op.require(!yielded.isVariable() || inside.contains(yielded), "it yields a value from outside");
        }
    }

    /** The buffers that it writes into, and then its results. */
    private static List<Value> outputs(Op op) {
        return op.kind() instanceof Into
                ? Stream.concat(Into.targetsOf(op).stream(), op.results().stream())
                        .toList()
                : op.results();
    }

    private static boolean allFit(List<Value> outer, List<Value> inner) {
        return outer.size() == inner.size()
                && IntStream.range(0, outer.size())
                        .allMatch(i -> fits(outer.get(i), inner.get(i).type()));
    }

    /** An axis kind that is not known yet, or no longer in a buffer, fits any. */
    private static boolean fits(Value value, Type expected) {
        return expected instanceof TileType tile
                ? value.holds(tile.element()) && !typeOf(value).contradictsAxesOf(tile)
                : value.type().equals(expected);
    }

    private static TileType typeOf(Value tile) {
        return tile.isTile() ? tile.tileType() : TileType.unknown(tile.element());
    }
}
