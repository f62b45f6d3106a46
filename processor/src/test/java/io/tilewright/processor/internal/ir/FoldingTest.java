package io.tilewright.processor.internal.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.tilewright.processor.internal.ir.scalar.Folding;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoldingTest {
    private static Object fold(Operation kind, Type type, Value... operands) {
        Value folded = Folding.fold(kind, type, List.of(operands));
        return folded == null ? null : folded.constant();
    }

    @Test
    void integersWrapAndShiftAsInJava() {
        assertEquals(Integer.MIN_VALUE, fold(ScalarOp.ADD, Scalar.INT, Value.of(Integer.MAX_VALUE), Value.ONE));
        assertEquals(Integer.MIN_VALUE, fold(ScalarOp.DIV, Scalar.INT, Value.of(Integer.MIN_VALUE), Value.of(-1)));
        assertEquals(15, fold(ScalarOp.USHR, Scalar.INT, Value.of(-7), Value.of(60)));
        assertEquals(1L << 33, fold(ScalarOp.SHL, Scalar.LONG, Value.constant(Scalar.LONG, 1L), Value.of(33)));
    }

    @Test
    void floatsRoundAndCastAsInJava() {
        assertEquals(0.1f * 3f, fold(ScalarOp.MUL, Scalar.FLOAT, Value.of(0.1f), Value.of(3f)));
        assertEquals(-0f, fold(ScalarOp.NEG, Scalar.FLOAT, Value.of(0f)));
        assertEquals(false, fold(ScalarOp.EQ, Scalar.BOOLEAN, Value.of(Float.NaN), Value.of(Float.NaN)));
        assertEquals((byte) -1, fold(ScalarOp.CAST, Scalar.BYTE, Value.of(3e9f)));
    }

    @Test
    void whatWouldThrowOrChangeAZeroIsLeftToRunTime() {
        assertNull(fold(ScalarOp.CHECKED_DIV, Scalar.INT, Value.ONE, Value.ZERO));
        assertNull(fold(RangeOp.SIZE, Scalar.INT, Value.of(5), Value.of(2)));
        assertNull(fold(RangeOp.SHIFT, Scalar.INT, Value.ZERO, Value.of(9), Value.of(Integer.MAX_VALUE)));
        assertNull(Folding.fold(ScalarOp.ADD, Scalar.FLOAT, List.of(Value.variable(Scalar.FLOAT), Value.of(0f))));
    }
}
