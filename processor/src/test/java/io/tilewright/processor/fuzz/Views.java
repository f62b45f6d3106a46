package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Variable.Access;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Contents;
import io.tilewright.processor.fuzz.Variable.Cursor;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Fit;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Declares and reassigns ranges, views of tensors and a host kernel's temporaries. */
final class Views {
    private final Scope scope;
    private final Dice dice;

    Views(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
    }

    boolean range() {
        Axis outer = scope.range();
        Cursor cursor = scope.any(Cursor.class, _ -> true);
        int carried = cursor == null ? 0 : 3;
        return dice.choose(
                option(4, () -> scope.declareRange(outer, rangeIn(outer)) != null),
                option(1, () -> scope.declareFromZero(outer, "range(" + outer.name() + ".size())") != null),
                option(
                        1,
                        () -> scope.declareRange(
                                        Signature.ALL, "range(" + dice.between(0, Signature.LEAST_EXTENT) + ")")
                                != null),
                option(1, () -> scope.declare(new Cursor(scope.program.fresh("r"), outer), rangeIn(outer))),
                option(
                        carried,
                        () -> scope.line("%s = %s;", cursor.name(), rangeIn(scope.rangeWithin(cursor.parent())))),
                option(carried, () -> scope.declareRange(cursor.parent(), cursor.name()) != null));
    }

    Boolean view() {
        TensorVariable tensor = scope.tensor(t -> t.access() != Access.PACKED);
        if (tensor == null) {
            return null;
        }
        Shape shape = tensor.shape();
        int matrix = tensor.vector() ? 0 : 1;
        return dice.choose(
                option(3, () -> slice(tensor)),
                option(matrix, () -> declareView(tensor, shape.transposed(), tensor.fit(), ".transpose()")),
                option(matrix, () -> {
                    String row = scope.indexWithin(shape.rows());
                    return row == null
                            ? null
                            : declareView(
                                    tensor,
                                    new Shape(shape.cols(), Axis.UNIT),
                                    tensor.fit(),
                                    ".select(0, " + row + ")");
                }),
                option(
                        matrix,
                        () -> declareView(
                                tensor,
                                shape,
                                tensor.fit(),
                                ".reshape(%s.size(0), 1, %1$s.size(1)).select(1, 0)".formatted(tensor.name()))));
    }

    boolean temporary() {
        String name = scope.program.fresh("x");
        // A copy reads the whole tensor, of which a block may own only a part.
        TensorVariable source = scope.tensor(t -> t.holds(Elements.FLOATS) && t.fit() != Fit.PART);
        if (source != null && dice.percent(40)) {
            boolean pack = !source.vector() && dice.percent(50);
            Contents contents = new Contents(Elements.FLOATS, source.bound(), Set.of(name));
            return scope.declare(
                    new TensorVariable(
                            name,
                            source.shape(),
                            contents,
                            pack ? Access.PACKED : Access.WRITABLE,
                            source.fit(),
                            false),
                    source.name() + (pack ? ".packed()" : ".to(" + floatType() + ")"));
        }
        Shape shape = new Shape(scope.range(), dice.percent(15) ? Axis.UNIT : scope.range());
        Contents contents = new Contents(Elements.FLOATS, scope.program.anyBound(), Set.of(name));
        return scope.declare(new TensorVariable(name, shape, contents, Access.WRITABLE, Fit.PART, false), zeros(shape));
    }

    /** Two variables that a loop may swap, or point at other tensors like the first. */
    Boolean declareCarried() {
        TensorVariable model = scope.tensor(t -> t.writable() && t.holds(Elements.FLOATS));
        if (model == null) {
            return null;
        }
        Set<String> memory = new HashSet<>(Set.of(scope.program.fresh("memory")));
        scope.all(TensorVariable.class, t -> alike(t, model))
                .forEach(t -> memory.addAll(t.contents().memory()));
        Contents contents = new Contents(Elements.FLOATS, model.bound(), memory);
        for (int i = 0; i < 2; i++) {
            TensorVariable carried = new TensorVariable(
                    scope.program.fresh("x"), model.shape(), contents, Access.WRITABLE, Fit.PART, true);
            scope.declare(carried, source(carried));
        }
        return true;
    }

    Boolean updateCarried() {
        TensorVariable tensor = scope.tensor(TensorVariable::mutable);
        if (tensor == null) {
            return null;
        }
        List<TensorVariable> pair =
                scope.all(TensorVariable.class, t -> t.mutable() && t.contents().equals(tensor.contents()));
        return dice.percent(50)
                ? Statements.rotate(scope, pair)
                : scope.line("%s = %s;", tensor.name(), source(tensor));
    }

    private String source(TensorVariable carried) {
        TensorVariable other = scope.tensor(t -> alike(t, carried)
                && carried.contents().memory().containsAll(t.contents().memory()));
        return dice.choose(
                option(3, other::name),
                option(scope.host() ? 3 : 0, () -> zeros(carried.shape())),
                option(scope.host() && !scope.inGrid ? 2 : 0, () -> other.name() + ".to(" + floatType() + ")"));
    }

    private static boolean alike(TensorVariable a, TensorVariable b) {
        return a.writable() && a.holds(Elements.FLOATS) && a.shape().equals(b.shape()) && a.bound() == b.bound();
    }

    private String zeros(Shape shape) {
        String type = dice.percent(60) ? "" : floatType() + ", ";
        String rows = shape.rows().name() + ".end()";
        String cols = shape.cols().name() + ".end()";
        if (shape.cols().unit()) {
            return "Tensor.zeros(%s%s)".formatted(type, rows);
        }
        return dice.pick(List.of(
                        "Tensor.zeros(%s%s, %s)",
                        "Tensor.zeros(%s%s, %s)",
                        "Tensor.zeros(%s2, %s, %s).select(0, 1)",
                        "Tensor.zeros(%s%s * %s).reshape(%2$s, %3$s)"))
                .formatted(type, rows, cols);
    }

    private String floatType() {
        return "DType." + dice.word("F32 F32 F32 F16 BF16 I8 U8");
    }

    private boolean slice(TensorVariable tensor) {
        Axis rows = scope.rangeWithin(tensor.shape().rows());
        Axis cols = scope.rangeWithin(tensor.shape().cols());
        Shape shape = new Shape(fromZero(rows), fromZero(cols));
        String calls = ".slice(0, " + rows.name() + ")" + (cols.unit() ? "" : ".slice(1, " + cols.name() + ")");
        return declareView(tensor, shape, Fit.EXACT, calls);
    }

    private Axis fromZero(Axis axis) {
        return axis.unit() ? axis : scope.declareFromZero(axis, "%s.shift(-%1$s.start())".formatted(axis.name()));
    }

    private boolean declareView(TensorVariable of, Shape shape, Fit fit, String calls) {
        return scope.declare(
                new TensorVariable(scope.program.fresh("x"), shape, of.contents(), of.access(), fit, false),
                of.name() + calls);
    }

    private String rangeIn(Axis outer) {
        Scalars scalars = new Scalars(scope);
        String name = outer.name();
        return dice.choose(
                option(3, () -> "%s.part(%s, %d)".formatted(name, scalars.count(1, 1), dice.between(2, 3))),
                option(
                        2,
                        () -> "range(Math.min(%s.end(), %1$s.start() + %s), %1$s.end())"
                                .formatted(name, scalars.count(3, 1))),
                option(
                        1,
                        () -> "(%s ? %s : %s)"
                                .formatted(
                                        scalars.condition(1),
                                        name,
                                        scope.rangeWithin(outer).name())),
                option(
                        1,
                        () -> "same(%s, %s)"
                                .formatted(
                                        name,
                                        scope.rangeLike(outer, Signature.ALL).name())));
    }
}
