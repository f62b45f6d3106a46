package io.tilewright.processor.internal.ir.verify;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.Into;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks the rules that hold after every pass. A breach is a bug of the compiler. */
public final class Verifier {
    private final Set<Value> defined = new HashSet<>();
    private final Set<Value> visible = new HashSet<>();

    private Verifier() {}

    public static void verify(Kernel kernel) {
        new Verifier().region(kernel.body());
    }

    private void region(Region region) {
        region.params().forEach(this::define);
        for (Op op : region.ops()) {
            op.operands().forEach(this::use);
            op.regions().forEach(this::region);
            types(op);
            op.results().forEach(this::define);
        }
        region.yields().forEach(this::use);
        region.params().forEach(visible::remove);
        region.ops().forEach(op -> op.results().forEach(visible::remove));
    }

    private void define(Value value) {
        if (!value.isVariable() || !defined.add(value)) {
            throw new CompilerBug(value + " is a constant or is defined twice");
        }
        visible.add(value);
    }

    private void use(Value value) {
        if (value.isVariable() && !visible.contains(value)) {
            throw new CompilerBug(value + " is used where it is not defined");
        }
    }

    private static void types(Op op) {
        switch (op.kind()) {
            case Control control when control.isLoop() -> loop(op, control);
            case Control control
            when control == Control.IF -> {
                check(op, op.regions().size() == 2 && op.operand(0).type() == Scalar.BOOLEAN);
                op.regions().forEach(region -> check(op, agree(region.yields(), op.results())));
            }
            case Control control -> {
                check(
                        op,
                        op.regions().size() == 1
                                && op.results().isEmpty()
                                && op.body().params().size() == op.operands().size());
                check(
                        op,
                        control != Control.CONCURRENTLY
                                || op.body().ops().stream().allMatch(stage -> stage.is(Control.STAGE)));
            }

            case ScalarOp scalar -> check(op, scalarOperandsAgree(scalar, op.operands()));
            default -> {
                if (Into.kindOf(op) instanceof Builtin builtin) {
                    builtin(op, builtin.call());
                }
                TileRules.verify(op);
            }
        }
    }

    private static boolean scalarOperandsAgree(ScalarOp op, List<Value> operands) {
        return switch (op) {
            case NEG, NOT, COMPLEMENT, CAST -> operands.size() == 1;
            case SHL, SHR, USHR -> operands.size() == 2;
            case SELECT ->
                operands.size() == 3
                        && agree(operands.get(1).type(), operands.get(2).type());
            default ->
                operands.size() == 2
                        && agree(operands.get(0).type(), operands.get(1).type());
        };
    }

    private static void loop(Op op, Control control) {
        int carried = op.results().size();
        check(op, op.operands().size() == control.ownOperands() + carried);
        check(op, op.body().params().size() == control.ownParams() + carried);
        check(op, op.body().yields().size() == control.ownYields() + carried);
        for (LoopOp.Carried value : new LoopOp(op).carried()) {
            check(
                    op,
                    agree(
                            List.of(value.initial(), value.next(), value.result()),
                            Collections.nCopies(3, value.param())));
        }
    }

    private static void builtin(Op op, RuntimeCall call) {
        List<Value> operands = Into.sourcesOf(op);
        int listed = call.operands().size();
        op.require(
                operands.size() == listed
                        || (operands.size() > listed && call.extras().contains(RuntimeCall.Extra.SHAPE)),
                "the runtime takes another number of operands");
        boolean shapeOfTensor =
                operands.size() == listed + 1 && operands.getLast().type() == Handle.TENSOR;
        for (int i = 0; i < operands.size(); i++) {
            Type expected = i < listed ? call.operands().get(i) : shapeOfTensor ? Handle.TENSOR : Scalar.INT;
            op.require(fits(operands.get(i), expected), "the runtime takes other types");
        }
    }

    private static boolean fits(Value operand, Type expected) {
        if (expected == Handle.ANY_BUFFER) {
            return operand.isTile() || operand.isBuffer();
        }
        return expected instanceof BufferType buffer
                ? operand.holds(buffer.element())
                : operand.type().equals(expected);
    }

    private static boolean agree(List<Value> left, List<Value> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size())
                        .allMatch(i -> agree(left.get(i).type(), right.get(i).type()));
    }

    /** Axis kinds are the user's to get right, so shape inference checks them. */
    private static boolean agree(Type left, Type right) {
        return (left instanceof TileType a && right instanceof TileType b)
                ? a.element() == b.element()
                : left.equals(right);
    }

    private static void check(Op op, boolean holds) {
        op.require(holds, "its operands, regions and results do not agree");
    }
}
