package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Copier;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.Settled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Leaves each nest of loops that works only on scalars and single elements with the type, storage and strides of its
 * tensors settled beforehand. A small nest gets two forms, and picks one each time it starts: {@link ArrayLoop} indexes the
 * arrays of dense tensors of the exact type, and the other serves any tensor. Both fail where, and as, the accesses would have.
 */
public final class SettleElements extends Rewriter {
    /** In operations. A longer nest would not fit one method once its checks are written out. */
    private static final int MAX_FOR_TWO_FORMS = 80;

    private SettleElements() {}

    public static Kernel run(Kernel kernel) {
        return kernel.body().contains(op -> op.kind() instanceof ElementAccess)
                ? kernel.withBody(new SettleElements().rewrite(kernel.body()))
                : kernel;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (LoopOp.is(op) && new LoopOp(op).isScalar() && op.contains(step -> step.kind() instanceof ElementAccess)) {
            settle(op, out);
        } else {
            keep(op, out);
        }
    }

    private static void settle(Op op, RegionBuilder out) {
        List<Op> steps = new ArrayList<>();
        op.walk(steps::add);
        List<Op> accesses = steps.stream()
                .filter(step -> step.kind() instanceof ElementAccess)
                .toList();
        ArrayLoop overArrays = steps.size() <= MAX_FOR_TWO_FORMS ? ArrayLoop.of(steps, accesses, op.location()) : null;
        if (overArrays == null) {
            // The nest keeps its own results, so nothing after it needs to change.
            List<Op> general = form(side -> overElements(op, accesses, side)).ops();
            general.subList(0, general.size() - 1).forEach(out::add);
            out.add(general.getLast().withResults(op.results()));
            return;
        }
        List<Region> forms =
                List.of(form(side -> overArrays.build(op, side)), form(side -> overElements(op, accesses, side)));
        out.add(new Op(Control.IF, List.of(overArrays.applies(out)), op.results(), forms, op.location()));
    }

    private static Region form(Function<RegionBuilder, List<Value>> content) {
        RegionBuilder side = new RegionBuilder();
        List<Value> results = content.apply(side);
        return side.build(List.of(), results);
    }

    private static List<Value> overElements(Op nest, List<Op> accesses, RegionBuilder out) {
        Map<Value, Value> settled = new HashMap<>();
        for (Op access : accesses) {
            settled.computeIfAbsent(
                    ((ElementAccess) access.kind()).tensor(access),
                    tensor -> out.value(Settled.ELEMENTS, Handle.ELEMENTS, nest.location(), tensor)
                            .named(Objects.requireNonNullElse(tensor.name(), "tensor") + "Elements"));
        }
        return new Copier() {
            @Override
            protected void rewrite(Op op, RegionBuilder body) {
                if (op.kind() instanceof ElementAccess access) {
                    List<Value> operands = new ArrayList<>(op.operands());
                    operands.replaceAll(operand -> settled.getOrDefault(operand, operand));
                    ElementAccess kind =
                            new ElementAccess(access.writes(), access.type(), access.indices(), Handle.ELEMENTS);
                    super.rewrite(op.withKind(kind).withOperands(operands), body);
                } else {
                    super.rewrite(op, body);
                }
            }
        }.copy(nest, out);
    }
}
