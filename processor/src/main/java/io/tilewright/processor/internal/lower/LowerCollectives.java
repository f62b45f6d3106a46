package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.ranks.SignalOp;
import io.tilewright.processor.internal.ir.ranks.WindowAllReduce;
import io.tilewright.processor.internal.ir.ranks.WindowOp;
import io.tilewright.processor.internal.ir.ranks.WindowReductionOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;

/**
 * Turns host collectives into calls of the runtime's built-ins, and a {@code window.allReduce} in a vector or cube
 * kernel into posts, waits and remote loads.
 *
 * <p>Needs checked IR. Leaves no {@link Collective} and no {@link WindowAllReduce}.
 */
public final class LowerCollectives extends Rewriter {
    private static final Value ONE_POST = Value.constant(Scalar.LONG, 1L);

    private LowerCollectives() {}

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new LowerCollectives().rewrite(kernel.body()));
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (op.kind() instanceof Collective collective) {
            out.add(op.withKind(new Collective.Lowered(collective)));
        } else if (op.is(WindowAllReduce.IN_HOST)) {
            out.add(op.withKind(WindowOp.BUILTIN_ALL_REDUCE));
        } else if (op.is(WindowAllReduce.IN_TILE_KERNEL)) {
            reduceWindows(op, out);
        } else {
            keep(op, out);
        }
    }

    /** The host's built-in and the plain Java run take the same steps, so ranks may mix all three. */
    private static void reduceWindows(Op op, RegionBuilder out) {
        Location at = op.location();
        Value window = op.operand(0);
        Value signal = op.operand(1);
        out.effect(WindowReductionOp.BEGIN, at, op.operands());
        Value rank = out.value(WindowOp.RANK, Scalar.INT, at, window).named("rank");
        Value ranks = out.value(WindowOp.SIZE, Scalar.INT, at, window).named("ranks");
        meet(signal, rank, ranks, at, out);
        ControlBuilder.repeat(
                out, at, "peer", ranks, (body, peer) -> body.effect(WindowReductionOp.LOAD_AND_FOLD, at, window, peer));
        out.effect(WindowReductionOp.COMMIT, at, window);
        meet(signal, rank, ranks, at, out);
    }

    /** Each rank adds to its own slot everywhere. Taking, unlike a reset, keeps the post of a rank that runs ahead. */
    private static void meet(Value signal, Value rank, Value ranks, Location at, RegionBuilder out) {
        ControlBuilder.repeat(
                out, at, "peer", ranks, (body, peer) -> body.effect(SignalOp.POST, at, signal, peer, rank, ONE_POST));
        ControlBuilder.repeat(
                out, at, "peer", ranks, (body, peer) -> body.effect(SignalOp.TAKE, at, signal, peer, ONE_POST));
    }
}
