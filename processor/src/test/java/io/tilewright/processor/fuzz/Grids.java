package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes grids whose blocks never write what another reads or writes. */
final class Grids {
    private Grids() {}

    /** Null if there is no tensor to write. */
    static Boolean write(Scope scope) {
        Dice dice = scope.dice;
        TensorVariable target = scope.tensor(t -> t.writable() && t.holds(Variable.Elements.FLOATS));
        if (target == null) {
            return null;
        }
        Axis rows = scope.rangeWithin(target.shape().rows());
        Axis cols = target.vector() || dice.percent(40)
                ? null
                : scope.rangeWithin(target.shape().cols());
        Scope body = scope.lambdaBody();
        body.inGrid = true;
        // The plain run cuts an automatic axis otherwise, so its body takes the parts of the rows one at a time.
        int parts = dice.percent(20) ? dice.between(2, 5) : 0;
        String numbers = scope.program.fresh("numbers");
        List<String> blocks = new ArrayList<>(List.of(parts > 0 ? "range(" + parts + ")" : axis(rows, dice)));
        Axis rowBlock = ControlFlow.blockOf(rows, body);
        List<String> parameters = new ArrayList<>(List.of(parts > 0 ? numbers : rowBlock.name()));
        if (parts > 0) {
            body.line("Range %s = %s.part(%s_.start(), %d);", rowBlock.name(), rows.name(), numbers, parts);
            body.exit = null;
        }
        Axis colBlock = cols == null ? null : ControlFlow.blockOf(cols, body);
        if (cols != null) {
            blocks.add(axis(cols, dice));
            parameters.add(colBlock.name());
        }
        boolean halved = dice.percent(20);
        if (halved) {
            blocks.add("range(2).split(1)");
            parameters.add(scope.program.fresh("half"));
        }
        Axis ownRows = halved
                ? body.declareRange(rowBlock, "%s.part(%s.start(), 2)".formatted(rowBlock.name(), parameters.getLast()))
                : rowBlock;

        List<TensorVariable> owned = new ArrayList<>();
        for (TensorVariable tensor : dice.shuffled(body.all(TensorVariable.class, TensorVariable::writable))) {
            boolean covered = rows.within(tensor.shape().rows())
                    && (cols == null || cols.within(tensor.shape().cols()));
            if (covered && !overlapsAny(tensor, owned) && (owned.isEmpty() || dice.percent(50))) {
                owned.add(tensor);
            }
        }
        share(
                body,
                owned,
                owned,
                t -> t.limitedTo(new Shape(ownRows, cols == null ? t.shape().cols() : colBlock)));

        boolean folds = parts == 0 && !halved && dice.percent(35);
        if (folds) {
            // Ints, whose sum is exact in any order.
            body.exit = inner -> "return " + new Scalars(inner).of("int", 1) + ";";
        }
        Statements statements = new Statements(body);
        statements.block(dice.below(3));
        if (dice.percent(35)) {
            new Pipeline(body).write();
        } else {
            Calls.procedure(body);
        }
        String arguments = "(%s, (%s) -> {".formatted(String.join(", ", blocks), String.join(", ", parameters));
        if (parts > 0) {
            return scope.block(
                    "grid%s for (Range %s_ : %s.split(1)) {".formatted(arguments, numbers, numbers), body, "}});");
        }
        if (!folds) {
            return scope.block("grid" + arguments, body, "});");
        }
        body.lines.add(body.exit.apply(body));
        String result = scope.program.fresh("folded");
        scope.block("double %s = %s%s".formatted(result, dice.word("gridSum gridMax gridMin"), arguments), body, "});");
        return scope.variables.add(new Variable.Scalar(result, "double", false));
    }

    /** Explicit blocks, or an automatic axis of at most one index, which both runs must cut alike. */
    private static String axis(Axis range, Dice dice) {
        return dice.percent(20)
                ? "range(Math.min(1, %1$s.size())).shift(%1$s.start())".formatted(range.name())
                : ControlFlow.blocks(range, dice);
    }

    /** Keeps the scope's {@code own} tensors, hides the rest of what anyone writes, and makes all others read-only. */
    static void share(
            Scope scope, List<TensorVariable> own, List<TensorVariable> written, UnaryOperator<TensorVariable> limit) {
        scope.variables.removeIf(v -> v instanceof TensorVariable t && !own.contains(t) && overlapsAny(t, written));
        scope.variables.replaceAll(
                v -> v instanceof TensorVariable t ? (own.contains(t) ? limit.apply(t) : t.readOnly()) : v);
    }

    static boolean overlapsAny(TensorVariable tensor, List<TensorVariable> others) {
        return others.stream().anyMatch(other -> other.contents().overlaps(tensor.contents()));
    }
}
