package io.tilewright.processor.internal.ir;

import java.util.ArrayList;
import java.util.List;

/** A loop operation, seen by what it carries. */
public record LoopOp(Op op) {
    /** One carried value: on entry, within the body, at the body's end, and after the loop. */
    public record Carried(Value initial, Value param, Value next, Value result) {}

    public static boolean is(Op op) {
        return op.kind() instanceof Control control && control.isLoop();
    }

    /** Whether it works on nothing but scalars and single elements, of tensors that stay the same throughout. */
    public boolean isScalar() {
        return !op.contains(inner -> !isScalarStep(inner));
    }

    /** Whether each iteration checks the loop's index against an axis, so that it ends within one pass over a tensor. */
    public boolean isBoundedByATensor() {
        return op.is(Control.FOR)
                && op.body().ops().stream()
                        .anyMatch(step -> step.kind()
                                .checkedIndices(step)
                                .contains(ownParams().getFirst()));
    }

    private static boolean isScalarStep(Op step) {
        return step.results().stream().allMatch(result -> result.type() instanceof Scalar)
                && (step.is(Control.FOR)
                        || step.is(Control.WHILE)
                        || step.is(Control.IF)
                        || step.kind().takesConstantTime());
    }

    public List<Value> ownOperands() {
        return op.operands().subList(0, control().ownOperands());
    }

    public List<Value> ownParams() {
        return op.body().params().subList(0, control().ownParams());
    }

    public List<Value> ownYields() {
        return op.body().yields().subList(0, control().ownYields());
    }

    public List<Carried> carried() {
        List<Carried> carried = new ArrayList<>();
        for (int i = 0; i < op.results().size(); i++) {
            carried.add(new Carried(
                    op.operand(control().ownOperands() + i),
                    op.body().params().get(control().ownParams() + i),
                    op.body().yields().get(control().ownYields() + i),
                    op.results().get(i)));
        }
        return carried;
    }

    /** This loop, with another body and other carried values. */
    public Op with(List<Op> ops, List<Value> ownYields, List<Carried> carried) {
        List<Value> operands = new ArrayList<>(ownOperands());
        List<Value> params = new ArrayList<>(ownParams());
        List<Value> yields = new ArrayList<>(ownYields);
        List<Value> results = new ArrayList<>();
        for (Carried value : carried) {
            operands.add(value.initial());
            params.add(value.param());
            yields.add(value.next());
            results.add(value.result());
        }
        return new Op(op.kind(), operands, results, List.of(new Region(params, ops, yields)), op.location());
    }

    public Op with(List<Carried> carried) {
        return with(op.body().ops(), ownYields(), carried);
    }

    private Control control() {
        return (Control) op.kind();
    }
}
