package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.ranks.CommunicatorQuery;
import io.tilewright.processor.internal.ir.ranks.Reshard;
import io.tilewright.processor.internal.ir.ranks.Reshard.Placement;
import io.tilewright.processor.internal.ir.ranks.Reshard.Route;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Picks each reshard's collective from the table. Where only the run can tell whether the two teams or the two axes are
 * the same, a branch names each candidate.
 *
 * <p>Needs checked IR, in which no target is partial. Leaves no {@link Reshard}.
 */
public final class LowerResharding extends Rewriter {
    private record Row(Route sameTeam, Route otherTeam) {}

    private final Map<Value, Op> definitions;

    private LowerResharding(Kernel kernel) {
        definitions = kernel.body().definitions();
    }

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new LowerResharding(kernel).rewrite(kernel.body()));
    }

    private static Row row(Reshard reshard) {
        boolean toShards = reshard.to() == Placement.SHARDED;
        return switch (reshard.from()) {
            case REPLICATED ->
                toShards ? new Row(Route.LOCAL_SLICE, Route.SCATTER) : new Row(Route.COPY, Route.BROADCAST);
            case SHARDED ->
                toShards ? new Row(Route.ALL_TO_ALL, Route.SEND_AND_RECEIVE) : new Row(Route.ALL_GATHER, Route.GATHER);
            case PARTIAL ->
                toShards
                        ? new Row(Route.REDUCE_SCATTER, Route.REDUCE_THEN_SCATTER)
                        : new Row(Route.ALL_REDUCE, Route.REDUCE_BROADCAST);
        };
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (!(op.kind() instanceof Reshard reshard)) {
            keep(op, out);
            return;
        }
        Row row = row(reshard);
        Value sameTeam = sameTeam(
                reshard.fromOperands(op).getFirst(), reshard.toOperands(op).getFirst(), op, out);
        ControlBuilder.either(
                out,
                op.location(),
                sameTeam,
                row.sameTeam() == Route.ALL_TO_ALL
                        ? then -> betweenShards(op, reshard, then)
                        : call(op, row.sameTeam()),
                call(op, row.otherTeam()));
    }

    private Value sameTeam(Value from, Value to, Op op, RegionBuilder out) {
        if (from.equals(to)) {
            return Value.TRUE;
        }
        Op first = definitions.get(from);
        Op second = definitions.get(to);
        if (first != null
                && second != null
                && isConstantTeam(first)
                && isConstantTeam(second)
                && first.operand(0).equals(second.operand(0))) {
            return Value.of(first.operands().equals(second.operands()));
        }
        return out.value(CommunicatorQuery.SAME_TEAM, Scalar.BOOLEAN, op.location(), from, to)
                .named("sameTeam");
    }

    private static boolean isConstantTeam(Op op) {
        return op.is(Collective.TEAM) && op.operandsFrom(1).stream().noneMatch(Value::isVariable);
    }

    private static void betweenShards(Op op, Reshard reshard, RegionBuilder out) {
        Value from = reshard.fromOperands(op).getLast();
        Value to = reshard.toOperands(op).getLast();
        Value sameAxis = from.equals(to)
                ? Value.TRUE
                : out.value(ScalarOp.EQ, Scalar.BOOLEAN, op.location(), from, to)
                        .named("sameAxis");
        ControlBuilder.either(out, op.location(), sameAxis, call(op, Route.COPY_SHARD), call(op, Route.ALL_TO_ALL));
    }

    private static Consumer<RegionBuilder> call(Op op, Route route) {
        return out -> out.add(op.withKind(new Reshard.Lowered((Reshard) op.kind(), route)));
    }
}
