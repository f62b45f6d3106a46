package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.tile.Extent;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Needs simplified IR after {@link InferShapes}, which appends a tile's sizes to its push. Leaves each popped tile with
 * the sizes on which all pushes to its FIFO agree, and pushes without their sizes.
 */
public final class InferFifoSizes extends Rewriter {
    private final Map<Value, Op> definitions;
    private final Map<FifoDeclaration, List<Op>> pushes = new HashMap<>();
    private Set<Value> fromOutside = Set.of();

    private InferFifoSizes(Region body) {
        definitions = body.definitions();
        body.walk(op -> {
            if (op.kind() instanceof FifoOp fifo && fifo.step() == FifoOp.Step.PUSH) {
                pushes.computeIfAbsent(fifo.end().fifo(), _ -> new ArrayList<>())
                        .add(op);
            }
        });
    }

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new InferFifoSizes(kernel.body()).rewrite(kernel.body()));
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        Value pushedSize = TileOperation.of(op) instanceof Extent extent ? pushedSize(extent) : null;
        if (pushedSize != null) {
            replace(op.result(), pushedSize);
        } else if (op.kind() instanceof FifoOp fifo && fifo.step() == FifoOp.Step.PUSH) {
            out.add(op.withOperands(List.of(op.operand(0))));
        } else if (op.is(Control.CONCURRENTLY)) {
            fromOutside = op.inputs();
            keep(op, out);
            fromOutside = Set.of();
        } else {
            keep(op, out);
        }
    }

    private @Nullable Value pushedSize(Extent query) {
        Op source = definitions.get(query.tile());
        if (source == null || fromOutside.isEmpty() || !(source.kind() instanceof FifoOp pop)) {
            return null;
        }
        boolean rows = query.countsRows();
        FifoDeclaration.Layout layout = pop.end().fifo().layout();
        if (layout == (rows ? FifoDeclaration.Layout.ROWS : FifoDeclaration.Layout.COLS)) {
            return null;
        }
        List<Value> sizes = pushes.getOrDefault(pop.end().fifo(), List.of()).stream()
                .map(push -> push.operand(rows ? 1 : 2))
                .distinct()
                .toList();
        boolean known =
                sizes.size() == 1 && (sizes.getFirst().constant() != null || fromOutside.contains(sizes.getFirst()));
        return known ? sizes.getFirst() : null;
    }
}
