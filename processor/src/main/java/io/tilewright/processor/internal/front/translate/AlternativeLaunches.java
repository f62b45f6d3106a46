package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoEnd;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.fifo.FifoUse;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a {@code concurrently} a copy of each FIFO that it shares only with others in the opposite arm of a branch. Just
 * one of them runs, so the FIFO still serves one {@code concurrently}, as the passes expect.
 */
final class AlternativeLaunches extends Rewriter {
    private final Set<FifoDeclaration> launched = new HashSet<>();
    private Set<FifoDeclaration> launchedOnThisPath = new HashSet<>();

    /** What stands for each FIFO on this path. */
    private final Map<FifoDeclaration, FifoDeclaration> copies = new HashMap<>();

    private AlternativeLaunches() {}

    static Region separate(Region body) {
        return body.contains(op -> op.is(Control.CONCURRENTLY)) ? new AlternativeLaunches().rewrite(body) : body;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (op.is(Control.IF)) {
            out.add(op.withRegions(arms(op)));
        } else if (op.kind() instanceof FifoOp transfer) {
            FifoEnd end = transfer.end();
            FifoEnd own = new FifoEnd(copies.getOrDefault(end.fifo(), end.fifo()), end.lane());
            out.add(op.withKind(new FifoOp(transfer.step(), own)));
        } else {
            if (op.is(Control.CONCURRENTLY)) {
                FifoUse.in(op.body()).forEach(use -> launch(use.fifo()));
            }
            keep(op, out);
        }
    }

    private List<Region> arms(Op branch) {
        Set<FifoDeclaration> before = launchedOnThisPath;
        Set<FifoDeclaration> after = new HashSet<>();
        List<Region> arms = new ArrayList<>();
        for (Region arm : branch.regions()) {
            launchedOnThisPath = new HashSet<>(before);
            arms.add(rewrite(arm));
            after.addAll(launchedOnThisPath);
        }
        launchedOnThisPath = after;
        return arms;
    }

    private void launch(FifoDeclaration fifo) {
        if (launchedOnThisPath.add(fifo) && !launched.add(fifo)) {
            copies.put(fifo, fifo.copy());
        }
    }
}
