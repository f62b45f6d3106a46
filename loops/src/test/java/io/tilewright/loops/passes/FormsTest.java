package io.tilewright.loops.passes;

import static io.tilewright.loops.Samples.ZERO;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.loops.Samples;
import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Dump;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs what the passes make of a procedure, at the widths of NEON, AVX2 and AVX-512. */
class FormsTest {
    private static final List<Integer> WIDTHS = List.of(4, 8, 16);
    private static final int LONGEST = 70;

    @ParameterizedTest
    @EnumSource
    void aRunUpdatesEachElementOnceInPlaceAndNoOther(Stmt.Edge edge) {
        Forms forms = Forms.of(Samples.map(
                Format.I32, Format.I32, edge, (value, i) -> value.mul(3).add(i)));
        for (int lanes : WIDTHS) {
            int shortest = edge == Stmt.Edge.SHORT ? 1 : lanes;
            for (int length = shortest; length < LONGEST; length += edge == Stmt.Edge.WHOLE ? lanes : 1) {
                int end = length;
                for (Procedure form : List.of(forms.vector(), forms.scalar())) {
                    // A run that fills a vector may not even read past its end.
                    Number[] data = numbers(Math.max(length, lanes), i -> 100 + i);
                    Machine.run(form, lanes, data, data, length);
                    assertArrayEquals(numbers(data.length, i -> i < end ? 300 + 4 * i : 100 + i), data);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void bothFormsOfAFoldGiveTheSameBits(Lane lane) {
        Random random = new Random(1);
        for (Binary operator : List.of(Binary.ADD, Binary.MUL, Binary.MIN, Binary.MAX)) {
            Forms forms = Forms.of(Samples.fold(lane, operator));
            for (int lanes : WIDTHS) {
                for (int length = 1; length < LONGEST; length++) {
                    double scale = lane.isInteger() ? 1e6 : 2;
                    Number[] data = numbers(LONGEST, _ -> Elements.cast(lane, random.nextGaussian() * scale));
                    Number inOrder = Arrays.stream(data, 0, length)
                            .reduce((a, b) -> Elements.binary(operator, lane, a, b))
                            .orElseThrow();
                    Number got = Machine.run(forms.vector(), lanes, data, data, length);
                    String what = operator + " of " + length + " in " + lanes + " lanes";
                    assertEquals(got, Machine.run(forms.scalar(), lanes, data, data, length), what);
                    double slack = lane.isInteger() ? 0 : 1e-5 * Math.max(1, Math.abs(inOrder.doubleValue()));
                    assertEquals(inOrder.doubleValue(), got.doubleValue(), slack, what);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void extremesTreatNanAndZerosAsMathDoes(Lane lane) {
        double negativeNan = Double.longBitsToDouble(-1);
        double[] values = {Double.NaN, negativeNan, Double.NEGATIVE_INFINITY, -1, -0.0, 0, 1, Double.POSITIVE_INFINITY};
        for (Binary operator : List.of(Binary.MIN, Binary.MAX)) {
            Forms forms = Forms.of(Samples.fold(lane, operator));
            for (double most : values) {
                for (double one : values) {
                    Number[] data = numbers(21, i -> Elements.cast(lane, i == 6 ? one : most));
                    Number expected = Elements.binary(operator, lane, most, one);
                    assertEquals(expected, Machine.run(forms.vector(), 8, data, data, data.length));
                    assertEquals(expected, Machine.run(forms.scalar(), 8, data, data, data.length));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void aTransposeTurnsRowsIntoColumnsAtEveryWidth(Lane lane) {
        Forms forms = Forms.of(Samples.of(
                lane,
                (body, x, y, stride) -> body.add(new Stmt.Transpose(x.at(ZERO), stride, y.at(ZERO), Expr.LANES))));
        for (int lanes : WIDTHS) {
            int side = lanes * Float.BYTES / lane.bytes();
            for (Procedure form : List.of(forms.vector(), forms.scalar())) {
                Number[] turned = new Number[side * side];
                Machine.run(form, lanes, numbers(side * 20, i -> i), turned, 20);
                assertArrayEquals(numbers(side * side, i -> i % side * 20 + i / side), turned);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8, 16})
    void aFunctionIsPastedIntoTheVectorFormAndCalledByTheScalarOne(int lanes) {
        Forms forms = Forms.of(Samples.map(Lane.F64, Functions.EXP::apply));
        assertFalse(Dump.of(forms.vector()).contains("exp("));
        assertTrue(Dump.of(forms.scalar()).contains("exp(%value)"));
        Number[] inputs = numbers(32, i -> i / 3.0 - 5);
        Number[] pasted = new Number[inputs.length];
        Number[] called = new Number[inputs.length];
        Machine.run(forms.vector(), lanes, inputs, pasted, inputs.length);
        Machine.run(forms.scalar(), lanes, inputs, called, inputs.length);
        assertArrayEquals(called, pasted);
        assertEquals(Math.E, pasted[18].doubleValue(), 4 * Math.ulp(Math.E));
    }

    @Test
    void aProcedureIsWideIfAnyVaryingValueHasSixtyFourBits() {
        assertFalse(Samples.map(Lane.F32, Functions.EXP::apply).wide());
        assertTrue(
                Samples.map(Lane.F32, x -> x.to(Lane.F64).sqrt().to(Lane.F32)).wide());
    }

    @Test
    void anObserverSeesEachPassAndCodeWithoutRunsHasOneForm() {
        List<String> passes = new ArrayList<>();
        Forms.of(Samples.fold(Lane.F32, Binary.ADD), (pass, _) -> passes.add(pass));
        assertTrue(passes.containsAll(List.of("build-loops", "expand-functions", "vectorize", "scalarize")));
        assertNull(Forms.of(Samples.of(Lane.I32, (body, _, y, length) -> body.store(y.at(ZERO), length)))
                .vector());
    }

    private static Number[] numbers(int count, IntFunction<Number> element) {
        return IntStream.range(0, count).mapToObj(element).toArray(Number[]::new);
    }
}
