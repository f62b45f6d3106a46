package io.tilewright.loops.print;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.loops.Samples;
import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules that keep C2 from boxing vectors, as they show in a class of loops. */
class VectorPrinterTest {
    @Test
    void aScalarIsAnArgumentUnlessTheOrderMatters() {
        assertHas("value.mul(2.0f)", Samples.map(Lane.F32, x -> x.constant(2).mul(x)));
        assertHas(
                "AS_FLOATS.cast(FloatVector.broadcast(FLOATS, 2.0f)).sub(value)",
                Samples.map(Lane.F32, x -> x.constant(2).sub(x)));
        assertHas("value.lanewise(FMA, 2.0f, value)", Samples.map(Lane.F32, x -> x.fma(2, x)));
    }

    @Test
    void aHeavyLoopCallsFinalMethodsOnlyOnVectorsThatAreCast() {
        Procedure heavy = Samples.map(
                Lane.F32,
                x -> Stream.iterate(x, sum -> sum.add(1)).skip(30).findFirst().orElseThrow());
        assertHas("value.lanewise(ADD, FloatVector.broadcast(FLOATS, 1.0f))", heavy);
        assertHas("AS_FLOATS.cast(value.lanewise(", heavy);
    }

    @Test
    void anAccumulatorIsNeverTheReceiver() {
        Procedure carrying = Samples.of(
                Lane.F32,
                (body, x, y, length) -> body.eachLane((each, lane) -> {
                    Expr.Variable sum = each.carry("sum", Expr.Constant.of(Lane.F32, 0));
                    each.loop("k", length, (step, k) -> {
                        Expr term = step.let("term", x.at(k, lane).load());
                        step.assign(sum, sum.add(term));
                        step.assign(sum, sum.fma(term, term));
                        step.assign(sum, term.gt(0).select(term, sum));
                    });
                    each.store(y.at(Samples.ZERO, lane), sum);
                }));
        assertHas("sum = term.add(sum);", carrying);
        assertHas("sum = term.fma(sum, term);", carrying);
        assertHas("sum = term.blend(sum, term.compare(GT, 0.0f).not());", carrying);
    }

    @Test
    void onlyIntegersAreReducedByTheVectorApi() {
        assertHas(".reduceLanes(ADD)", Samples.fold(Lane.I32, Operators.Binary.ADD));
        assertFalse(text(Samples.fold(Lane.F32, Operators.Binary.ADD), true).contains("reduceLanes"));
    }

    @Test
    void besideDoublesNarrowerLanesHaveAConstantSpeciesOfAsManyElements() {
        Procedure widening = Samples.map(
                Format.F32, Format.F64, Stmt.Edge.WHOLE, (x, _) -> x.gt(0).select(1, x.to(Lane.F64)));
        assertHas("static final VectorSpecies<Float> FEW_FLOATS = Lanes.of(float.class, WIDE_LANES);", widening);
        assertHas("value.convertShape(F2D, DOUBLES, 0)", widening);
        assertHas("value.compare(GT, 0.0f).cast(DOUBLES)", widening);
    }

    @Test
    void aHeapSegmentNeverReachesTheVectorForm() {
        Expr start = Expr.Constant.of(Lane.I64, 0);
        Procedure copying = Samples.of(
                Format.F32,
                Format.F32,
                Memory.Kind.SEGMENT,
                (body, x, y, length) -> body.run(
                        length,
                        Stmt.Edge.WHOLE,
                        (each, i) -> each.store(y.at(start, i), x.at(start, i).load())));
        for (String segment : new String[] {"x", "y"}) {
            assertHas(segment + ".isNative() ?", copying);
            assertHas(segment + " = Lanes.NATIVE.cast(" + segment + ");", copying);
        }
    }

    @Test
    void noVectorCrossesACall() {
        String text = text(Samples.map(Lane.F32, x -> Functions.SIN.apply(Functions.SIN.apply(x))), true);
        assertFalse(
                Pattern.compile("static \\w+ \\w+\\([^)]*Vector").matcher(text).find(), text);
        assertTrue(text.contains("LargeAngles.sin(slow, LANES);"), text);
        assertEquals(
                1,
                Pattern.compile("static float sin\\(").matcher(text).results().count(),
                text);
    }

    @Test
    void withoutTheVectorModuleAClassNamesNothingOfIt() {
        String text = text(Samples.map(Lane.F32, Functions.EXP::apply), false);
        assertTrue(text.contains("Scalars.sample(x, y, length);"), text);
        assertFalse(text.contains("Vector") || text.contains("Gate"), text);
    }

    private static void assertHas(String code, Procedure procedure) {
        String text = text(procedure, true);
        assertTrue(text.replaceAll("\\s", "").contains(code.replace(" ", "")), text);
    }

    private static String text(Procedure procedure, boolean vectorModule) {
        return new LoopClass("", "Sample", vectorModule).add(procedure).text("A test.", "Loops.");
    }
}
