package io.tilewright.processor.internal.ir;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.Size;
import io.tilewright.processor.internal.ir.tile.Transpose;
import io.tilewright.processor.internal.ir.verify.Verifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VerifierTest {
    private static final Location HERE = new Location("A.java", 3, "", _ -> {}, null);

    private static void assertRefused(String reason, Op... ops) {
        // The tiles and buffers that the operations use are the kernel's params.
        List<Value> params = Stream.of(ops)
                .flatMap(op -> op.inputs().stream())
                .filter(value -> value.isTile() || value.isBuffer())
                .toList();
        Kernel kernel = new Kernel("A.f", List.of(), false, new Region(params, List.of(ops), List.of()), HERE);
        String message =
                assertThrows(CompilerBug.class, () -> Verifier.verify(kernel)).getMessage();
        assertTrue(message.contains(reason), message);
    }

    private static Op negate(Value operand, Value result) {
        return new Op(ScalarOp.NEG, List.of(operand), List.of(result), List.of(), HERE);
    }

    @Test
    void aValueIsVisibleOnlyInItsRegion() {
        Value inner = Value.variable(Scalar.INT);
        Region defines = new Region(List.of(), List.of(negate(Value.ONE, inner)), List.of());
        Op branch = new Op(
                Control.IF,
                List.of(Value.TRUE),
                List.of(),
                List.of(defines, new Region(List.of(), List.of(), List.of())),
                HERE);

        assertRefused("not defined", branch, negate(inner, Value.variable(Scalar.INT)));
    }

    private static Value tile(Element element, Axis rows, Axis cols) {
        return Value.variable(new TileType(element, rows, cols));
    }

    private static Value matrix(Element element) {
        return tile(element, Axis.RANGE, Axis.RANGE);
    }

    private static Op op(Operation kind, List<Value> operands, Value... results) {
        return new Op(kind, operands, List.of(results), List.of(), HERE);
    }

    private static Op fused(Axis cols, List<Value> inputs, List<Value> params, Op step) {
        Fused kind = new Fused(Axis.RANGE, cols);
        List<Value> operands = new FusedLoop(kind, new Size(Value.ONE, Value.ONE), inputs).operands();
        Region body = new Region(params, List.of(step), step.results());
        return new Op(kind, operands, List.of(Value.variable(step.result().type())), List.of(body), HERE);
    }

    private static Op exp(Value operand) {
        return op(Elementwise.EXP, List.of(operand), Value.variable(operand.type()));
    }

    @Test
    void anElementwiseOperationTakesOnlyTheElementsOfItsRow() {
        Value ints = matrix(Element.INT);
        Value floats = matrix(Element.FLOAT);

        assertRefused("other element types", op(Elementwise.DIV, List.of(ints, ints), matrix(Element.INT)));
        assertRefused("other element types", op(Elementwise.ADD, List.of(floats, Value.ONE), matrix(Element.FLOAT)));
        assertRefused("wrong type", op(Elementwise.LT, List.of(floats, floats), matrix(Element.FLOAT)));
    }

    @Test
    void aTileOperationHasItsNumberOfOperands() {
        Value floats = matrix(Element.FLOAT);

        assertRefused("too few", op(Matmul.Form.PLAIN, List.of(floats), matrix(Element.FLOAT)));
        assertRefused("too many", op(Transpose.KIND, List.of(floats, floats), matrix(Element.FLOAT)));
    }

    @Test
    void aResultHasTheAxisKindsOfItsRule() {
        Reduction rowSum = new Reduction(Reduction.Fold.SUM, Reduction.Over.ROW);

        assertRefused(
                "wrong type", op(rowSum, List.of(matrix(Element.FLOAT)), tile(Element.FLOAT, Axis.UNIT, Axis.RANGE)));
    }

    @Test
    void aFusedLoopIsCheckedWithin() {
        Value floats = matrix(Element.FLOAT);
        Value param = matrix(Element.FLOAT);
        Value intParam = matrix(Element.INT);

        assertRefused(
                "other element types",
                fused(Axis.RANGE, List.of(matrix(Element.INT)), List.of(intParam), exp(intParam)));
        assertRefused(
                "params do not match", fused(Axis.RANGE, List.of(matrix(Element.INT)), List.of(param), exp(param)));
        assertRefused("reaches out", fused(Axis.RANGE, List.of(floats), List.of(param), exp(floats)));
        assertRefused("does not belong", fused(Axis.UNIT, List.of(floats), List.of(param), exp(param)));
    }

    @Test
    void aBufferTakesOnlyItsOwnElement() {
        Value floats = Value.variable(BufferType.FLOATS);
        Value ints = Value.variable(BufferType.INTS);
        Value param = matrix(Element.FLOAT);
        Op product = op(Matmul.Form.PLAIN, List.of(floats, floats), matrix(Element.FLOAT));

        assertRefused(
                "yields do not match",
                Into.of(fused(Axis.RANGE, List.of(floats), List.of(param), exp(param)), List.of(ints)));
        assertRefused("wrong type", Into.of(product, List.of(ints)));
        assertRefused("different element types", op(BufferOp.SWAP, List.of(floats, ints)));
        assertRefused("shares one", op(Declare.REUSE, List.of(floats), Value.variable(BufferType.INTS)));
    }

    @Test
    void aValueIsDefinedOnce() {
        Op op = negate(Value.ONE, Value.variable(Scalar.INT));

        assertRefused("twice", op, op);
    }

    @Test
    void aBuiltinGetsTheTypesItDeclares() {
        assertRefused(
                "A.java:3",
                new Op(
                        RangeOp.COUNT,
                        List.of(Value.ONE, Value.of(2f)),
                        List.of(Value.variable(Scalar.INT)),
                        List.of(),
                        HERE));
    }
}
