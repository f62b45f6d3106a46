package io.tilewright.loops.print;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScalarPrinterTest {
    private final Scope scope = new Scope();
    private final ScalarPrinter printer = new ScalarPrinter(new Imports(), scope, false, new ScalarFunctions());
    private final Expr a = variable("a", Lane.I32);
    private final Expr b = variable("b", Lane.I32);
    private final Expr x = variable("x", Lane.F32);

    @Test
    void parenthesesKeepTheTreesOrder() {
        assertPrints("x + x + x", x.add(x).add(x));
        assertPrints("x + (x + x)", x.add(x.add(x)));
        assertPrints("(a - b) * (a / b)", a.sub(b).mul(a.div(b)));
        assertPrints("(a & 1) == b << (a + 2)", a.and(1).eq(b.shiftLeft(a.add(2))));
        assertPrints("-(-x)", x.neg().neg());
        assertPrints("x - -1.0f", x.sub(-1));
        assertPrints("(a < b ? a : b) + 1", a.lt(b).select(a, b).add(1));
        assertPrints(
                "(a < b || a > 9) && !(x == x)", a.lt(b).or(a.gt(9)).and(x.eq(x).not()));
        assertPrints("(long) (a * b) * 2L", a.mul(b).to(Lane.I64).mul(2));
    }

    @Test
    void aResultHasItsLanesType() {
        assertPrints("(float) Math.sqrt(x)", x.sqrt());
        assertPrints("Math.sqrt((double) x)", x.to(Lane.F64).sqrt());
        assertPrints("(long) Long.bitCount((long) a)", a.to(Lane.I64).bitCount());
        assertPrints(
                "Integer.rotateLeft(Float.floatToRawIntBits(x), 5)",
                x.reinterpret().rotateLeft(5));
    }

    @Test
    void aLiteralReadsBackAsItsValue() {
        double[] values = {0, -0.0, 0.1, 1e-7, 0x1p-24, 0x1.8p23 + 127, 0x1.8p52 + 1023, 1e30, Float.MIN_VALUE, -1e-310
        };
        for (double value : values) {
            assertEquals(value, Double.parseDouble(printer.print(Expr.Constant.of(Lane.F64, value))));
            assertEquals((float) value, Float.parseFloat(printer.print(x.constant(value))));
        }
        assertPrints("Float.NEGATIVE_INFINITY", x.constant(-1e300));
        assertPrints("0x80000000", Expr.of(Integer.MIN_VALUE));
        assertPrints("0x8000000000000000L", Expr.Constant.of(Lane.I64, Long.MIN_VALUE));
    }

    @Test
    void anArrayCountsElementsAndASegmentBytes() {
        Memory array = new Memory("array", Format.I16, Memory.Kind.ARRAY);
        Memory segment = new Memory("segment", Format.I16, Memory.Kind.SEGMENT);
        scope.declareParameter(array);
        scope.declareParameter(segment);
        assertEquals(List.of("array[a + b] = (short) (a + 1)"), printer.store(array.at(a, b), a.add(1)));
        assertPrints(
                "segment.get(JAVA_SHORT_UNALIGNED, at + (long) b * 2L)",
                segment.at(variable("at", Lane.I64), b).load());
    }

    @Test
    void namesNeverClashWithEachOtherOrWithJava() {
        assertPrints("a2", variable("a", Lane.I32));
        assertPrints("int2", variable("Int", Lane.I32));
        scope.enter();
        assertPrints("row1", variable("row1", Lane.I32));
        assertPrints("row1_2", variable("row1", Lane.I32));
        scope.leave();
        assertPrints("row1", variable("row1", Lane.I32));
    }

    @Test
    void refusesWhatOnlyVectorsHave() {
        assertThrows(IllegalStateException.class, () -> printer.print(new Expr.LaneIndex()));
    }

    private void assertPrints(String expected, Expr expr) {
        assertEquals(expected, printer.print(expr));
    }

    private Expr variable(String name, Lane lane) {
        Expr variable = new Expr.Variable(name, Type.uniform(lane));
        scope.declare(variable, name);
        return variable;
    }
}
