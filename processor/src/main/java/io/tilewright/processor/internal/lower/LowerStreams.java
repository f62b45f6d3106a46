package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.StreamOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns each stream into a counted loop over its steps. An iteration starts the next step's broadcast or permute and
 * then waits for its own, so that one shard travels while another is used.
 *
 * <p>Needs checked IR. Leaves no {@link Control#STREAM}; each wait stands at the top of its loop.
 */
public final class LowerStreams extends Rewriter {
    private static final Value BROADCAST = Value.constant(Handle.TRANSFER, "BROADCAST");

    /** What gives each param of a stream's body. */
    private static final List<StreamOp> PARAMS =
            List.of(StreamOp.AWAIT, StreamOp.ROWS_START, StreamOp.ROWS_SIZE, StreamOp.OWNER);

    private LowerStreams() {}

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new LowerStreams().rewrite(kernel.body()));
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (!op.is(Control.STREAM)) {
            keep(op, out);
            return;
        }
        LoopOp loop = new LoopOp(op);
        Location at = op.location();
        Value stream = out.value(StreamOp.OPEN, Handle.SHARD_STREAM, at, loop.ownOperands())
                .named("stream");
        Value broadcasts = broadcasts(loop.ownOperands().getLast(), at, out);
        Value steps = out.value(StreamOp.STEPS, Scalar.INT, at, stream).named("steps");
        // A permute's first step is the rank's own shard, which need not travel.
        ControlBuilder.either(
                out, at, broadcasts, then -> then.effect(StreamOp.START_BROADCAST, at, stream, Value.ZERO), _ -> {});

        RegionBuilder body = new RegionBuilder();
        Value step = Value.variable(Scalar.INT, "step");
        Value next = body.value(ScalarOp.ADD, Scalar.INT, at, step, Value.ONE).named("nextStep");
        ControlBuilder.either(
                body,
                at,
                broadcasts,
                then -> then.effect(StreamOp.START_BROADCAST, at, stream, next),
                orElse -> orElse.effect(StreamOp.START_PERMUTE, at, stream, next));
        for (int i = 0; i < PARAMS.size(); i++) {
            body.add(new Op(
                    PARAMS.get(i),
                    List.of(stream, step),
                    List.of(loop.ownParams().get(i)),
                    List.of(),
                    at));
        }
        List<Value> yields = joined(List.of(Value.TRUE), inline(op.body(), body));
        List<Value> params = joined(
                List.of(step),
                loop.carried().stream().map(LoopOp.Carried::param).toList());
        List<Value> operands = joined(
                List.of(Value.ZERO, steps), op.operandsFrom(loop.ownOperands().size()));
        out.add(new Op(Control.FOR, operands, op.results(), List.of(body.build(params, yields)), at));
        out.effect(StreamOp.CLOSE, at, stream);
    }

    private static Value broadcasts(Value transfer, Location at, RegionBuilder out) {
        return transfer.constant() != null
                ? Value.of(transfer.equals(BROADCAST))
                : out.value(StreamOp.IS_BROADCAST, Scalar.BOOLEAN, at, transfer).named("broadcasts");
    }

    private static List<Value> joined(List<Value> own, List<Value> carried) {
        return Stream.concat(own.stream(), carried.stream()).toList();
    }
}
