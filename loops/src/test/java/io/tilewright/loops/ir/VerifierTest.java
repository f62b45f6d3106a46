package io.tilewright.loops.ir;

import static io.tilewright.loops.Samples.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.loops.Samples;
import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Stmt.Edge;
import io.tilewright.loops.ir.Verifier.Form;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class VerifierTest {
    @Test
    void refusesOperandsOfTheWrongType() {
        assertMistyped("Binary", Lane.F32, x -> x.add(Expr.of(1)));
        assertMistyped("Binary", Lane.F32, x -> x.xor(x));
        assertMistyped("Binary", Lane.I32, x -> x.div(x));
        assertMistyped("Unary", Lane.I32, Expr::sqrt);
        assertMistyped("Unary", Lane.F64, Expr::bitCount);
        assertMistyped("Fma", Lane.I32, x -> x.fma(x, x));
        assertMistyped("Select", Lane.F32, x -> x.select(x, x));
        assertMistyped("Compare", Lane.F64, x -> x.lt(ZERO).select(x, x));
        assertMistyped("Swap", Lane.F32, x -> new Expr.Swap(x, 1));
    }

    @Test
    void refusesAValueThatDoesNotFitWhereItGoes() {
        assertBreach("a value does not fit its place", Samples.map(Lane.F32, x -> x.to(Lane.F64)));
        assertBreach("a value does not fit its place", Samples.map(Lane.F32, x -> x.lt(0)));
        assertBreach(
                "a value does not fit count",
                (body, x, _, _) ->
                        body.assign(body.let("count", ZERO), x.at(ZERO).load()));
        assertBreach("a condition is no uniform mask", (body, _, _, length) -> body.when(length, _ -> {}));
        assertBreach(
                "a loop's bounds differ", (body, _, _, length) -> body.loop("i", length.to(Lane.I64), (_, _) -> {}));
        assertBreach(
                "a place in y is malformed",
                (body, x, y, _) ->
                        body.store(y.at(ZERO.to(Lane.I64)), x.at(ZERO).load()));
    }

    @Test
    void aVariableLivesOnceAndOnlyInItsBlock() {
        Expr.Variable inner = new Expr.Variable("inner", ZERO.type());
        assertBreach("inner is not in scope", (body, _, _, length) -> {
            body.when(length.gt(0), yes -> yes.add(new Stmt.Let(inner, length)));
            body.add(new Stmt.Return(inner));
        });
        assertBreach("inner is declared twice", (body, _, _, length) -> {
            body.add(new Stmt.Let(inner, length));
            body.when(length.gt(0), yes -> yes.add(new Stmt.Let(inner, length)));
        });
    }

    @Test
    void theElementsOfARunAreIndependent() {
        assertBreach(
                "a run stores to one place",
                (body, x, y, length) -> body.run(
                        length,
                        Edge.WHOLE,
                        (each, _) -> each.store(y.at(ZERO), x.at(ZERO).load())));
        assertBreach("a run assigns a uniform variable", (body, _, _, length) -> {
            Expr.Variable count = body.let("count", ZERO);
            body.run(length, Edge.WHOLE, (each, _) -> each.assign(count, count.add(1)));
        });
        assertBreach(
                "a place in x is malformed",
                (body, x, y, length) -> body.run(
                        length,
                        Edge.WHOLE,
                        (each, i) ->
                                each.store(y.at(ZERO, i), x.at(ZERO, i.mul(2)).load())));
        assertBreach(
                "a run is nested, or was left over",
                (body, _, _, length) ->
                        body.run(length, Edge.WHOLE, (each, _) -> each.run(length, Edge.WHOLE, (_, _) -> {})));
    }

    @Test
    void storesAndFoldsStandWhereThePassesLookForThem() {
        assertBreach(
                "a ragged run has a nested store",
                (body, x, y, length) -> body.run(
                        length,
                        Edge.RAGGED,
                        (each, i) -> each.when(
                                length.gt(9),
                                yes -> yes.store(y.at(ZERO, i), x.at(ZERO, i).load()))));
        assertBreach(
                "a fold is outside its run's body",
                (body, x, _, _) -> body.fold(
                        Folds.of(Operators.Binary.ADD, Lane.F32), x.at(ZERO).load()));
    }

    @Test
    void eachFormHasOnlyItsOwnNodes() {
        Procedure source = Samples.map(Lane.F32, Functions.EXP::apply);
        Verifier.verify(source, Form.ELEMENTWISE);
        assertBreach("a run is nested, or was left over", source, Form.VECTOR);
        assertBreach("a run is nested, or was left over", source, Form.SCALAR);

        Procedure vector = Samples.of(Lane.I32, (body, _, _, _) -> body.let("lanes", new Expr.LaneIndex()));
        Verifier.verify(vector, Form.VECTOR);
        assertBreach("a value varies outside a run", vector, Form.SCALAR);
        assertBreach(
                "a vector is returned",
                Samples.of(Lane.I32, (body, _, _, _) -> body.add(new Stmt.Return(new Expr.LaneIndex()))),
                Form.VECTOR);
    }

    private static void assertMistyped(String node, Lane lane, UnaryOperator<Expr> function) {
        assertBreach(node + " has operands of the wrong type", Samples.map(lane, function));
    }

    private static void assertBreach(String breach, Samples.Code code) {
        assertBreach(breach, Samples.of(Lane.F32, code));
    }

    private static void assertBreach(String breach, Procedure procedure) {
        assertBreach(breach, procedure, Form.ELEMENTWISE);
    }

    private static void assertBreach(String breach, Procedure procedure, Form form) {
        assertEquals(
                "in the loop sample, " + breach,
                assertThrows(IllegalStateException.class, () -> Verifier.verify(procedure, form))
                        .getMessage());
    }
}
