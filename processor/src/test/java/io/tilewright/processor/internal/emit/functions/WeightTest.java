package io.tilewright.processor.internal.emit.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.internal.ir.tile.Elementwise;
import org.junit.jupiter.api.Test;

/** Chains are split by weight, so a function that outgrew its weight would make loops too long for C2. */
class WeightTest {
    @Test
    void eachWeightIsWithinAThirdOfWhatIsPastedIn() {
        for (Elementwise function : Elementwise.values()) {
            if (function.weight() > 1) {
                int pasted = VectorFunctions.cost(function.methodName());
                assertEquals(pasted, function.weight(), pasted / 3.0, function.methodName());
            }
        }
    }
}
