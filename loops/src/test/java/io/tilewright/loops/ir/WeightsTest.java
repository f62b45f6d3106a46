package io.tilewright.loops.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.loops.Samples;
import org.junit.jupiter.api.Test;

class WeightsTest {
    private static final Expr X = new Expr.Variable("x", Type.varying(Lane.F32));

    @Test
    void onlyWhatCostsAVectorInstructionCounts() {
        assertEquals(
                2, Weights.of(X.mul(X.constant(2).sqrt().add(1)).reinterpret().and(1)));
        assertEquals(3, Weights.of(Samples.map(Lane.F32, Expr::abs).body()));
    }

    @Test
    void aFunctionWeighsWhatItsBuilderMakes() {
        LaneFunction cubic = LaneFunction.ofOne("cubic", (body, x) -> body.polynomial("sum", x, 1, 2, 3, 4));
        assertEquals(3 + 1, Weights.of(cubic.apply(X.neg())));
        assertEquals(0, Weights.of(cubic.apply(X.constant(1))));
    }
}
