package io.tilewright.processor.internal.emit;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.processor.testing.Compiled;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class NamelessValuesTest {
    @Test
    void areNamedForTheirOperandsOrTheirPurpose() {
        String source = Compiled.sample("""
                @VectorKernel static void f(Tensor x, int heads) {
                  Tensor keys = x.slice(0, range(heads, 2 * heads));
                  Tensor values = x.slice(0, range(2 * heads, x.size(0) / heads));
                  Tile t = keys.load(keys.rows(), keys.cols());
                  Tile mean = t.rowSum().div(3);
                  Tile spread = t.sub(mean).abs().rowSum().sqrt();
                  values.store(values.rows(), values.cols(), t.div(spread));
                }
                """).source("CompiledSample");
        for (String name :
                List.of("headsTimes2", "xSize0OverHeads", "sizeForKeys", "rowSumForMean", "rowSumForSpread")) {
            assertTrue(source.contains(name), name + " is missing from " + source);
        }
        assertFalse(Pattern.compile("\\b(value|size|rowSum)\\d").matcher(source).find(), source);
    }
}
