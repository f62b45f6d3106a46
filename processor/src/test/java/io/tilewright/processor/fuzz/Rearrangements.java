package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;
import static io.tilewright.processor.fuzz.Variable.Axis.UNIT;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Shape;
import java.util.List;
import java.util.function.Function;

/** Writes the operations that only move elements, on the tiles of any type that {@code source} writes. */
record Rearrangements(Scope scope, Function<Shape, Value> source) {
    Value of(Shape shape, int depth) {
        return scope.dice.choose(
                option(2, () -> source.apply(shape.transposed()).transposed()),
                option(1, () -> slice(shape)),
                option(1, () -> taken(shape, depth)));
    }

    private Value taken(Shape shape, int depth) {
        List<Axis> rows = scope.dice.shuffled(List.of(shape.rows(), scope.dice.percent(60) ? shape.rows() : UNIT));
        Axis cols = scope.rangeBeside(rows.getFirst()).root();
        Value whole = source.apply(new Shape(rows.getFirst(), cols));
        String positions = new Places(scope).indicesIn(cols, new Shape(rows.getLast(), shape.cols()), depth);
        return whole.then("takeCols(" + positions + ")", whole.bound());
    }

    private Value slice(Shape shape) {
        Shape outer = new Shape(enclosing(shape.rows()), enclosing(shape.cols()));
        Value whole = source.apply(outer).sealed();
        return whole.then(
                "slice(%s, %s)"
                        .formatted(positionsIn(outer.rows(), shape.rows()), positionsIn(outer.cols(), shape.cols())),
                whole.bound());
    }

    private Axis enclosing(Axis axis) {
        return axis.parent() == null || scope.dice.percent(25) ? axis : axis.parent();
    }

    private static String positionsIn(Axis outer, Axis inner) {
        return inner.unit() ? inner.name() : "%s.shift(-%s.start())".formatted(inner.name(), outer.name());
    }
}
