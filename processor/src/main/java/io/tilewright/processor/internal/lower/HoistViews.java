package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.EarlyView;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Leaves a loop over elements without its views, such as {@code x.select(0, b)}, if none of them changes from round to
 * round. They are taken before the loop, so that {@link SettleElements} can settle them, and still fail where they stood.
 */
public final class HoistViews extends Rewriter {
    private HoistViews() {}

    public static Kernel run(Kernel kernel) {
        return kernel.body().contains(HoistViews::mayGain)
                ? kernel.withBody(new HoistViews().rewrite(kernel.body()))
                : kernel;
    }

    private static boolean mayGain(Op op) {
        return LoopOp.is(op)
                && op.contains(step -> step.kind() instanceof ElementAccess)
                && op.contains(step -> EarlyView.of(step.kind()) != null);
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (mayGain(op)) {
            Hoisting hoisting = new Hoisting(op);
            Op loop = op.withRegions(List.of(hoisting.rewrite(op.body())));
            if (new LoopOp(loop).isScalar()) {
                hoisting.hoisted.forEach(out::add);
                out.add(loop);
                return;
            }
        }
        keep(op, out);
    }

    /** Takes the views that do not change out of one nest, with the arithmetic that they need. */
    private static final class Hoisting extends Rewriter {
        final List<Op> hoisted = new ArrayList<>();
        private final Set<Value> changing = new HashSet<>();
        private final Set<Value> neededByViews = new HashSet<>();

        Hoisting(Op loop) {
            List<Op> steps = new ArrayList<>();
            loop.walk(steps::add);
            for (Op step : steps.reversed()) {
                changing.addAll(step.results());
                step.regions().forEach(region -> changing.addAll(region.params()));
                if (EarlyView.of(step.kind()) != null || step.results().stream().anyMatch(neededByViews::contains)) {
                    neededByViews.addAll(step.operands());
                }
            }
        }

        @Override
        protected void rewrite(Op op, RegionBuilder out) {
            EarlyView early = EarlyView.of(op.kind());
            boolean feedsAView = op.kind() instanceof ScalarOp
                    && op.kind().effects().isEmpty()
                    && neededByViews.contains(op.result());
            if ((early == null && !feedsAView) || op.operands().stream().anyMatch(changing::contains)) {
                keep(op, out);
                return;
            }
            changing.remove(op.result());
            if (early == null) {
                hoisted.add(op);
                return;
            }
            String viewed = op.operand(0).name();
            op.result().named(viewed == null ? null : viewed + "View");
            hoisted.add(op.withKind(early));
            out.effect(EarlyView.REACH, op.location(), op.result());
        }
    }
}
