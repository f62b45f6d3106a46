package io.tilewright.processor.internal.ir.rewrite;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.Folding;
import java.util.ArrayList;
import java.util.List;

/** Collects the operations of one region. */
public final class RegionBuilder {
    private final List<Op> ops = new ArrayList<>();

    public void add(Op op) {
        ops.add(op);
    }

    /** Adds an operation with one result, or folds it to a value that exists. */
    public Value value(Operation kind, Type type, Location location, List<Value> operands) {
        Value folded = Folding.fold(kind, type, operands);
        if (folded != null) {
            return folded;
        }
        Value result = Value.variable(type);
        add(new Op(kind, operands, List.of(result), List.of(), location));
        return result;
    }

    public Value value(Operation kind, Type type, Location location, Value... operands) {
        return value(kind, type, location, List.of(operands));
    }

    /** Adds an operation with no result, unless it is a check that provably passes. */
    public void effect(Operation kind, Location location, List<Value> operands) {
        if (!Folding.passes(kind, operands)) {
            add(new Op(kind, operands, List.of(), List.of(), location));
        }
    }

    public void effect(Operation kind, Location location, Value... operands) {
        effect(kind, location, List.of(operands));
    }

    public Region build(List<Value> params, List<Value> yields) {
        return new Region(params, ops, yields);
    }
}
