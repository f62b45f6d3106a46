package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Places.Place;
import io.tilewright.processor.fuzz.Variable.Access;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import io.tilewright.processor.fuzz.Variable.TileVariable;
import java.util.List;
import java.util.function.Supplier;

/** Writes statements that change tensors. Each method gives null where it finds no place to write. */
final class Stores {
    private final Scope scope;
    private final Dice dice;
    private final Real real;
    private final Tiles tiles;
    private final Places places;

    Stores(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
        this.real = Real.any(dice);
        this.tiles = new Tiles(scope, real);
        this.places = new Places(scope);
    }

    Boolean store() {
        return store(scope::shape);
    }

    Boolean store(Supplier<Shape> shapes) {
        for (int attempt = 0; attempt < 4; attempt++) {
            Shape shape = shapes.get();
            Place place = places.find(shape, real.elements, false, TensorVariable::writable);
            if (place != null) {
                return put(place, dice.percent(15) ? updated(place, shape) : tiles.of(shape, dice.between(1, 3)));
            }
        }
        return null;
    }

    /** One tile that several stores and sums read at once, so that their loops may merge. */
    boolean several() {
        Shape shape = scope.shape();
        Value value = tiles.of(shape, dice.between(1, 2));
        TileState state = new TileState(scope);
        TileVariable shared = state.constant(real.type, shape, value);
        scope.declare(shared, value.code());
        for (int i = dice.between(2, 4); i > 0; i--) {
            Value use = shared.value().sealed().then(dice.word("neg() abs() max(1) mul(-1)"), shared.bound());
            boolean folds = dice.percent(30);
            Shape result = folds ? new Shape(shape.rows(), Axis.UNIT) : shape;
            String fold = scope.program.sums ? "rowSum()" : "rowMin()";
            observe(
                    result,
                    folds
                            ? use.atMost(Value.SMALL, dice)
                                    .then(fold, Value.SMALL * shape.cols().mostIndices())
                            : use);
        }
        return true;
    }

    Boolean storeInts() {
        Shape shape = scope.shape();
        Place place = places.find(shape, Elements.INTS, false, TensorVariable::writable);
        return place == null ? null : write(place, dice.word("store storeAdd"), new IntTiles(scope).ints(shape, 2));
    }

    /** Makes a tile's values reach the results, if there is a place for them. */
    void observe(TileVariable tile) {
        Place ints = tile.type().equals("IntTile")
                ? places.find(tile.shape(), Elements.INTS, false, TensorVariable::writable)
                : null;
        if (ints != null) {
            write(ints, "store", tile.name());
        } else if (tile.type().equals("Mask")) {
            observe(tile.shape(), new Value("where(" + tile.name() + ", 1, 2)", Real.FLOAT, 2));
        } else {
            observe(tile.shape(), tile.type().equals("IntTile") ? tile.value().to(real) : tile.value());
        }
    }

    private void observe(Shape shape, Value value) {
        for (Real stored : List.of(value.real(), value.real().other())) {
            Place place = places.find(shape, stored.elements, false, TensorVariable::writable);
            if (place != null) {
                put(place, value.to(stored));
                return;
            }
        }
        set(
                "float",
                value.atMost(Value.SMALL, dice).to(Real.FLOAT).code() + (scope.program.sums ? ".sum()" : ".max()"));
    }

    Boolean scatter() {
        Shape shape = scope.shape();
        Elements elements = dice.pick(List.of(real.elements, real.elements, Elements.INTS, Elements.COUNTS));
        Place place = places.scattered(shape, elements, TensorVariable::writable, 1);
        if (place == null) {
            return null;
        }
        if (elements == Elements.COUNTS) {
            return write(place, "scatterAdd", new Scalars(scope).number("int", 0));
        }
        if (elements == Elements.INTS) {
            return write(place, dice.word("scatter scatterAdd"), new IntTiles(scope).ints(shape, 1));
        }
        Value value = tiles.of(shape, 1);
        double bound = place.tensor().bound();
        Value addend = dice.percent(60) ? addend(bound, value, shape.mostElements()) : null;
        return addend == null
                ? write(place, "scatter", value.fitting(bound, dice).code())
                : write(place, "scatterAdd", addend.code());
    }

    Boolean scatterRows() {
        TensorVariable tensor =
                scope.tensor(t -> t.writable() && t.holds(real.elements) && !t.vector() && t.bound() > Value.SMALL);
        if (tensor == null) {
            return null;
        }
        Shape shape = new Shape(scope.range(), scope.rangeWithin(tensor.shape().cols()));
        String rows = places.rowNumbers(tensor, shape.rows(), 1);
        Value addend = rows == null ? null : addend(tensor.bound(), tiles.of(shape, 1), Signature.MOST_EXTENT);
        return addend == null
                ? null
                : scope.line(
                        "%s.scatterAddRows(%s, %s, %s);",
                        tensor.name(), rows, shape.cols().name(), addend.code());
    }

    /** What may be added, {@code times} times in each run of this scope, to a place with that bound; or null. */
    Value addend(double bound, Value value, int times) {
        if (bound == Value.ANY) {
            return value.sealed();
        }
        if (bound < Value.WIDE) {
            return null;
        }
        double repeats = scope.executions * times;
        Value modest = value.atMost(Math.max(Value.SMALL, Value.WIDE / 16 / repeats), dice);
        return scope.program.accumulate(modest.bound() * repeats) ? modest : null;
    }

    Boolean setElement() {
        String type = dice.word("int long float float double");
        return set(type, new Scalars(scope).number(type, 2));
    }

    Boolean set(String type, String value) {
        Elements elements = Scalars.elementsOf(type);
        TensorVariable tensor = scope.tensor(t -> t.writable() && t.holds(elements));
        String access = tensor == null ? null : new Scalars(scope).access(tensor, "set" + Scalars.accessor(elements));
        if (access == null) {
            return null;
        }
        String kept = tensor.bound() == Value.ANY ? value : "(int) " + value + " % 9";
        return scope.line("%s, %s);", access, kept);
    }

    Boolean fillOrCopy() {
        TensorVariable target = scope.tensor(TensorVariable::writable);
        if (target == null) {
            return null;
        }
        Shape shape = new Shape(
                scope.rangeWithin(target.shape().rows()),
                scope.rangeWithin(target.shape().cols()));
        String part = part(target, shape);
        return dice.choose(option(1, () -> scope.line("%s.fill(%d);", part, dice.between(-8, 8))), option(3, () -> {
            TensorVariable source = scope.tensor(
                    t -> t.bound() <= target.bound() && t.vector() == target.vector() && t.access() != Access.PACKED);
            String from = source == null ? null : part(source, shape);
            return from == null ? null : scope.line("%s.copyFrom(%s);", part, from);
        }));
    }

    /** A view with the sizes of {@code shape}, or null. */
    private String part(TensorVariable tensor, Shape shape) {
        String rows = places.position(tensor, 0, shape.rows());
        if (rows == null || tensor.vector()) {
            return rows == null ? null : "%s.slice(0, %s)".formatted(tensor.name(), rows);
        }
        String cols = places.position(tensor, 1, shape.cols());
        return cols == null ? null : "%s.slice(0, %s).slice(1, %s)".formatted(tensor.name(), rows, cols);
    }

    /** A value that reads the very place where it will be stored. */
    private Value updated(Place place, Shape shape) {
        String old = Tiles.load(place, "load" + real.suffix, shape);
        return new Value(
                "%s.%s(%s)"
                        .formatted(
                                old,
                                dice.word("add sub mul max"),
                                tiles.of(shape, 1).sealed().code()),
                real,
                Value.ANY);
    }

    private boolean put(Place place, Value value) {
        double bound = place.tensor().bound();
        Value addend = dice.percent(55) ? null : addend(bound, value, 1);
        return addend != null
                ? write(place, "storeAdd", addend.code())
                : write(place, "store", (bound == Value.ANY ? value : value.fitting(bound, dice)).code());
    }

    private boolean write(Place place, String method, String value) {
        return scope.line("%s.%s(%s, %s);", place.receiver(), method, place.arguments(), value);
    }
}
