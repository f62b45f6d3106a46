package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Places.Place;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Scalar;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import io.tilewright.processor.fuzz.Variable.TileVariable;
import java.util.List;

/** Chooses the statements of a block. */
final class Statements {
    private static final int DEEPEST = 5;
    private static final int MOST_EXECUTIONS = 30;

    private final Scope scope;
    private final Dice dice;
    private final Scalars scalars;

    private final Views views;
    private final TileState tiles;

    Statements(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
        this.scalars = new Scalars(scope);

        this.views = new Views(scope);
        this.tiles = new TileState(scope);
    }

    /** Each variable takes the value of the next. */
    static boolean rotate(Scope scope, List<? extends Variable> ring) {
        String held = scope.program.fresh("held");
        StringBuilder moves = new StringBuilder(ring.getFirst().type() + " " + held);
        for (Variable variable : ring) {
            moves.append(" = %s; %1$s".formatted(variable.name()));
        }
        return scope.line("%s = %s;", moves, held);
    }

    /** Up to {@code count} statements, and then stores of most of what they declared. */
    void block(int count) {
        int known = scope.variables.size();
        some(count);
        observeFrom(known);
    }

    void some(int count) {
        for (int i = 0; i < count && scope.program.spend(); i++) {
            statement();
        }
    }

    void observeFrom(int firstVariable) {
        for (Variable variable : List.copyOf(scope.variables.subList(firstVariable, scope.variables.size()))) {
            if (variable instanceof TileVariable tile && dice.percent(tile.mutable() || !scope.reads(tile) ? 85 : 15)) {
                new Stores(scope).observe(tile.resizable() ? tiles.open(tile) : tile);
            } else if (variable instanceof Scalar scalar && scalar.mutable()) {
                String name = scalar.name();
                new Stores(scope)
                        .set("float", scalar.type().equals("boolean") ? "(" + name + " ? 1 : 2)" : "(float) " + name);
            }
        }
    }

    /** Variables for a loop to carry. */
    void declareState() {
        dice.choose(
                option(scope.host() ? 0 : 6, tiles::declareMutable),
                option(scope.host() ? 4 : 1, views::declareCarried),
                option(2, () -> declareScalar(true)));
    }

    private void statement() {
        int onTiles = scope.host() ? 0 : 1;
        int onHost = 1 - onTiles;
        int nesting = scope.depth < DEEPEST && scope.program.hasFuel() ? 1 : 0;
        int looping = scope.executions <= MOST_EXECUTIONS ? nesting : 0;
        Stores stores = new Stores(scope);
        ControlFlow flow = new ControlFlow(scope);
        dice.choose(
                option(5 * onTiles, tiles::declareConstant),
                option(2 * onTiles, tiles::declareMutable),
                option(14 * onTiles, tiles::update),
                option(3 * onTiles, tiles::openAny),
                option(8 * onTiles, stores::store),
                option(2 * onTiles, stores::several),
                option(2 * onTiles, stores::storeInts),
                option(2 * onTiles, stores::scatter),
                option(onTiles, stores::scatterRows),
                option(2 * looping, this::overElements),
                option(1, stores::setElement),
                option(1 + onHost, stores::fillOrCopy),
                option(2, () -> declareScalar(dice.percent(60))),
                option(4, this::updateScalar),
                option(2, views::range),
                option(2, views::view),
                option(5, views::updateCarried),
                option(4 * onHost, views::temporary),
                option(3 * nesting, flow::branch),
                option(2 * nesting, flow::cases),
                option((12 - 8 * onHost) * looping, flow::loop),
                option((scope.inLoop ? 4 : 1) * nesting, flow::leave),
                option((1 + 5 * onHost) * nesting, () -> Calls.procedure(scope)),
                option(scope.inGrid ? 0 : 7 * onHost * nesting, () -> Grids.write(scope)),
                option(6 * onHost * looping, () -> new Pipeline(scope).write()),
                option(3, () -> scope.program.takeRisk() ? risk() : null));
    }

    /** Loops of {@code get} and {@code set} over every element of a part of a tensor. */
    private Boolean overElements() {
        TensorVariable tensor = scope.tensor(TensorVariable::writable);
        if (tensor == null) {
            return null;
        }
        Scope body = scope.nested();
        body.onElements = true;
        StringBuilder headers = new StringBuilder();
        for (Axis outer :
                dice.shuffled(List.of(tensor.shape().rows(), tensor.shape().cols()))) {
            if (!outer.unit()) {
                Axis range = scope.rangeWithin(outer);
                Variable.Index index = new Variable.Index(scope.program.fresh("i"), range);
                body.variables.add(index);
                headers.append(
                        "for (int %s = %s.start(); %1$s < %2$s.end(); %1$s++) ".formatted(index.name(), range.name()));
            }
        }
        for (int i = dice.between(1, 3); i > 0; i--) {
            if (dice.percent(75) || new Statements(body).updateScalar() == null) {
                new Stores(body).setElement();
            }
        }
        return scope.block(headers + "{", body, "}");
    }

    private boolean declareScalar(boolean mutable) {
        String type = scalars.anyType();
        return scope.declare(new Scalar(scope.program.fresh("s"), type, mutable), scalars.of(type, 2));
    }

    private Boolean updateScalar() {
        Scalar scalar = scope.any(Scalar.class, Scalar::mutable);
        if (scalar == null) {
            return null;
        }
        if (scalar.type().equals("boolean")) {
            return scope.line("%s %s %s;", scalar.name(), dice.word("= ^= |= &="), scalars.condition(2));
        }
        return dice.percent(50)
                ? scope.line("%s = %s;", scalar.name(), scalars.of(scalar.type(), 2))
                : scope.line("%s %s %s;", scalar.name(), dice.word("+= -= *="), scalars.anyNumber(2));
    }

    /** A statement that fails just when there is trouble, though nothing uses its result. */
    private boolean risk() {
        String unused = "var " + scope.program.fresh("unused") + " = ";
        String trouble = Signature.TROUBLE;
        Axis rows = scope.range();
        Axis cols = scope.range();
        int onTiles = scope.host() ? 0 : 2;
        return dice.choose(
                option(1, () -> scope.line("require(%s == 0, \"no trouble\");", trouble)),
                option(1, () -> scope.line("%s7 / (1 - %s);", unused, trouble)),
                option(1, () -> scope.line("%ssame(%s, range(%2$s.size() + %s));", unused, rows.name(), trouble)),
                option(onTiles, () -> {
                    String tile = new Tiles(scope, Real.FLOAT)
                            .of(new Shape(rows, cols), 1)
                            .code();
                    return scope.line(
                            "%s%s.mul(fullRow(range(%s.size() + %s), 2));", unused, tile, cols.name(), trouble);
                }),
                option(onTiles, () -> {
                    Place place = new Places(scope).find(new Shape(rows, cols), Elements.FLOATS, true, _ -> true);
                    return place == null
                            ? null
                            : scope.line(
                                    "%s%s.load(%s.shift(100 * %s));",
                                    unused, place.receiver(), place.arguments(), trouble);
                }));
    }
}
