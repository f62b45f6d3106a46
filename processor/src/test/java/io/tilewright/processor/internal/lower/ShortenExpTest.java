package io.tilewright.processor.internal.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.internal.ir.tile.Elementwise;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortenExpTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t.sub(t.rowMax()) | true",
                "t.sub(u.max(t.colMax())).div(2) | true",
                "t.sub(t.max(u)) | true",
                "t.mul(t).mul(-0.5) | true",
                "t.abs().neg() | true",
                "t.sub(u.rowMax()) | false",
                "t.sub(t.rowMin()) | false",
                "t.rowMax().sub(t) | false",
                "t.sub(t.rowMax()).mul(-1) | false",
                "t.sub(t.rowMax()).mul(scale) | false",
                "t.sub(t.rowMax().transpose()) | false",
                "t.mul(u).neg() | false",
                "t.abs().div(u.sub(u.rowMax())) | false",
                "t.toInt().abs().neg().toFloat() | false"
            })
    void shortensOnlyWhereTheArgumentCannotBePositive(String argument, boolean shortened) {
        Stages stages = new Stages("""
                @VectorKernel static void kernel(Tensor x, Tensor y, Range all, float scale) {
                    Tile t = x.load(all, all), u = y.load(all, all);
                    y.store(all, all, %s.exp());
                }""".formatted(argument));

        assertEquals(shortened, stages.after("shorten-exp").body().contains(op -> op.is(Elementwise.EXP_TO_ONE)));
    }
}
