package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.GridOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes arithmetic on doubles before a grid. None of it can fail or overflow, and equal sums are one value. */
final class Amounts {
    private record Computation(Operation kind, List<Value> operands) {}

    private final RegionBuilder out;
    private final Location at;
    private final Map<Computation, Value> written = new HashMap<>();

    Amounts(RegionBuilder out, Location at) {
        this.out = out;
        this.at = at;
    }

    static Value of(double amount) {
        return Value.constant(Scalar.DOUBLE, amount);
    }

    Value ofInt(Value integer) {
        return apply(ScalarOp.CAST, integer);
    }

    Value lengthOf(Value tensor, int axis) {
        return ofInt(write(GridOp.LENGTH, Scalar.INT, List.of(tensor, Value.of(axis))));
    }

    Value plus(Value a, Value b) {
        return a.equals(of(0)) ? b : b.equals(of(0)) ? a : apply(ScalarOp.ADD, a, b);
    }

    Value times(Value a, Value b) {
        return a.equals(of(1)) ? b : b.equals(of(1)) ? a : apply(ScalarOp.MUL, a, b);
    }

    Value choose(Value condition, Value yes, Value no) {
        return write(ScalarOp.SELECT, yes.type(), List.of(condition, yes, no));
    }

    Value either(Value a, Value b) {
        return write(ScalarOp.OR, Scalar.BOOLEAN, List.of(a, b));
    }

    Value apply(Operation kind, Value... operands) {
        return write(kind, Scalar.DOUBLE, List.of(operands));
    }

    private Value write(Operation kind, Type type, List<Value> operands) {
        return written.computeIfAbsent(new Computation(kind, operands), _ -> out.value(kind, type, at, operands));
    }
}
