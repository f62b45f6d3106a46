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
