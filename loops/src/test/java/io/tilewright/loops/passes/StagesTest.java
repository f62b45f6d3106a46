package io.tilewright.loops.passes;

import static io.tilewright.loops.Samples.ZERO;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.loops.Samples;
import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StagesTest {
    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void stagesChangeNoResultOfAnUpdateInPlace(Lane lane) {
        Forms forms = Forms.of(Samples.of(lane, (all, x, y, length) -> {
            List<Expr.Variable> sums = all.run(length, Stmt.Edge.SHORT, (body, i) -> {
                Expr result = longChain(body, body.let("value", x.at(ZERO, i).load()), i, length);
                body.fold(Folds.of(Binary.ADD, lane), result);
                body.store(y.at(ZERO, i), result);
            });
            all.add(new Stmt.Return(sums.getFirst()));
        }));
        assertTrue(isStaged(forms.vector()));
        for (int lanes : List.of(4, 16)) {
            for (int length : List.of(1, 17, Stages.STRIP + 3, Stages.STRIP + 16, 2 * Stages.STRIP + 37)) {
                Number[] expected = new Random(length)
                        .doubles(length + lanes, -2, 2)
                        .mapToObj(value -> Elements.cast(lane, value))
                        .toArray(Number[]::new);
                Number[] got = expected.clone();
                assertEquals(
                        Machine.run(forms.scalar(), lanes, expected, expected, length),
                        Machine.run(forms.vector(), lanes, got, got, length));
                assertArrayEquals(expected, got, length + " in " + lanes + " lanes");
            }
        }
    }

    @Test
    void aShortChainStaysOneLoop() {
        assertFalse(
                isStaged(Forms.of(Samples.map(Lane.F32, Functions.EXP::apply)).vector()));
    }

    /** A load, a scalar, ints, doubles and a mask each outlive some of its steps. */
    private static Expr longChain(Body body, Expr value, Expr position, Expr length) {
        Lane lane = value.type().lane();
        Expr scalar = body.let("scalar", length.to(lane));
        Expr ints = body.let("ints", position.mul(3));
        Expr doubles = body.let(
                "doubles", Functions.TANH.apply(value.mul(2).to(Lane.F64).add(1)));
        Expr first = body.let(
                "first", Functions.EXP.apply(doubles.to(Lane.F32).to(lane).mul(value)));
        Expr large = body.let("large", first.gt(1));
        Expr second = body.let("second", large.select(Functions.ERF.apply(first), value));
        return body.let(
                "result",
                Functions.SIGMOID.apply(second).add(ints.to(lane).div(scalar)).add(value));
    }

    private static boolean isStaged(Procedure form) {
        return form.written().stream().anyMatch(memory -> memory.kind() == Memory.Kind.STRIPS);
    }
}
