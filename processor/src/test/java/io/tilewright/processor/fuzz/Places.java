package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Fit;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import java.util.List;
import java.util.function.Predicate;

/** Finds places in tensors where a tile of a given shape can be loaded or stored. */
final class Places {
    /** A matrix or vector expression over {@code tensor}, and a range or an int for each of its axes. */
    record Place(TensorVariable tensor, String receiver, List<String> positions) {
        String arguments() {
            return String.join(", ", positions);
        }

        boolean inVector() {
            return positions.size() == 1;
        }
    }

    private final Scope scope;
    private final Dice dice;

    Places(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
    }

    /** Null if there is none. With {@code rangesOnly}, a unit axis is not given by an int index. */
    Place find(Shape shape, Elements elements, boolean rangesOnly, Predicate<TensorVariable> wanted) {
        if (shape.rows().unit() && shape.cols().unit()) {
            return null;
        }
        List<TensorVariable> candidates = scope.all(TensorVariable.class, t -> t.holds(elements) && wanted.test(t));
        for (int attempt = 0; attempt < 8 && !candidates.isEmpty(); attempt++) {
            TensorVariable tensor = dice.pickRecent(candidates);
            Place place = tensor.vector() ? inVector(tensor, shape) : inMatrix(tensor, shape, rangesOnly);
            if (place != null) {
                return place;
            }
        }
        return null;
    }

    private Place inVector(TensorVariable tensor, Shape shape) {
        if (!shape.rows().unit() && !shape.cols().unit()) {
            return null;
        }
        String range = position(tensor, 0, shape.rows().unit() ? shape.cols() : shape.rows());
        return range == null ? null : new Place(tensor, tensor.name(), List.of(range));
    }

    private Place inMatrix(TensorVariable tensor, Shape shape, boolean rangesOnly) {
        boolean viewable = tensor.access() != Variable.Access.PACKED;
        boolean transposed = viewable && dice.percent(20);
        String rows = position(tensor, transposed ? 1 : 0, shape.rows());
        String cols = position(tensor, transposed ? 0 : 1, shape.cols());
        if (rows == null || cols == null) {
            return null;
        }
        String matrix = tensor.name() + (transposed ? ".transpose()" : "");
        boolean line = shape.rows().unit() || shape.cols().unit();
        if (line && viewable && (rangesOnly || dice.percent(25))) {
            return shape.rows().unit()
                    ? new Place(tensor, matrix + ".select(0, " + rows + ")", List.of(cols))
                    : new Place(tensor, matrix + ".select(1, " + cols + ")", List.of(rows));
        }
        return line && rangesOnly ? null : new Place(tensor, matrix, List.of(rows, cols));
    }

    /** A range as long as {@code like} on an axis of the tensor, an index there if that is a unit axis, or null. */
    String position(TensorVariable tensor, int axis, Axis like) {
        Axis outer = axis == 0 ? tensor.shape().rows() : tensor.shape().cols();
        if (like.unit()) {
            return scope.indexWithin(outer);
        }
        Axis range = scope.rangeLike(like, outer);
        if (range == null) {
            return null;
        }
        if (tensor.fit() == Fit.SLACK && dice.percent(25)) {
            return "%s.shift(%d)".formatted(range.name(), dice.between(1, Signature.SLACK));
        }
        if (tensor.fit() == Fit.EXACT && range.equals(outer) && dice.percent(50)) {
            boolean byNumber = tensor.vector() || dice.percent(20);
            return tensor.name() + (byNumber ? ".axis(" + axis + ")" : axis == 0 ? ".rows()" : ".cols()");
        }
        return range.name();
    }

    /** A vector, and a tile of indices into it as its one position; or null. */
    Place scattered(Shape shape, Elements elements, Predicate<TensorVariable> wanted, int depth) {
        TensorVariable tensor =
                scope.tensor(t -> t.holds(elements) && t.access() != Variable.Access.PACKED && wanted.test(t));
        if (tensor == null) {
            return null;
        }
        String column = tensor.vector() ? "" : scope.indexWithin(tensor.shape().cols());
        String indices = column == null ? null : indicesIn(tensor.shape().rows(), shape, depth);
        String vector = tensor.name() + (tensor.vector() ? "" : ".select(1, " + column + ")");
        return indices == null ? null : new Place(tensor, vector, List.of(indices));
    }

    /** A column of indices of the matrix's rows, or null if it might have no rows. */
    String rowNumbers(TensorVariable matrix, Axis count, int depth) {
        return indicesIn(matrix.shape().rows(), new Shape(count, Axis.UNIT), depth);
    }

    /** A tile of indices in the range, or null if that might be empty. */
    String indicesIn(Axis range, Shape shape, int depth) {
        if (scope.indexWithin(range) == null) {
            return null;
        }
        String anyInts = new IntTiles(scope).ints(shape, depth);
        return "%s.rem(%s.size()).add(%2$s.size()).rem(%2$s.size()).add(%2$s.start())".formatted(anyInts, range.name());
    }
}
