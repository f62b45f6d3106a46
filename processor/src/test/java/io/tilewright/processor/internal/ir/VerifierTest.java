package io.tilewright.processor.internal.ir;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.verify.Verifier;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerifierTest {
    private static final Location HERE = new Location("A.java", 3, "", _ -> {}, null);

    private static void assertRefused(String reason, Op... ops) {
        Kernel kernel = new Kernel("A.f", List.of(), false, new Region(List.of(), List.of(ops), List.of()), HERE);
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
