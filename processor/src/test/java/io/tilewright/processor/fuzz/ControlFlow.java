package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Index;
import io.tilewright.processor.fuzz.Variable.Scalar;
import io.tilewright.processor.fuzz.Variable.Shape;
import java.util.List;

/** Writes branches, loops and early exits. A loop's counter steps in its header, so every loop ends. */
final class ControlFlow {
    /** The most blocks that {@link #blocks} gives. */
    static final int MOST_BLOCKS = 5;

    private static final int MOST_TRIPS = 4;

    private final Scope scope;
    private final Dice dice;
    private final Scalars scalars;

    ControlFlow(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
        this.scalars = new Scalars(scope);
    }

    static String blocks(Axis range, Dice dice) {
        String size = !range.isLong() && dice.percent(35)
                ? dice.word("14 16 17 32 33")
                : "%s.size() / %d + 1".formatted(range.name(), dice.between(2, MOST_BLOCKS));
        return "%s.split(%s)".formatted(range.name(), size);
    }

    static Axis blockOf(Axis range, Scope body) {
        String name = body.program.fresh("r");
        Axis block = new Axis(name, name, range);
        body.variables.add(block);
        return block;
    }

    boolean branch() {
        String opening = "if (" + scalars.condition(2) + ") {";
        scope.block(opening, filled(scope.nested()), "}");
        return dice.percent(55) || scope.block("else {", filled(scope.nested()), "}");
    }

    /** A switch on an int or an enum, with arrows or with cases that may fall through. */
    boolean cases() {
        String selector = scalars.count(3, 1);
        List<String> labels = List.of("case 0", "case 1, 3", "default");
        if (dice.percent(40)) {
            selector =
                    "switch (%s) { case 0 -> Way.LEFT; case 1 -> Way.RIGHT; default -> Way.BACK; }".formatted(selector);
            labels = List.of("case LEFT", "case RIGHT", "default");
        }
        boolean arrows = dice.percent(50);
        Scope cases = scope.nested();
        for (String label : dice.shuffled(labels).subList(0, dice.between(1, labels.size()))) {
            cases.block(label + (arrows ? " -> {" : ": {"), filled(scope.nested()), "}");
            if (!arrows && dice.percent(60)) {
                cases.lines.add("break;");
            }
        }
        return scope.block("switch (" + selector + ") {", cases, "}");
    }

    boolean loop() {
        if (!scope.host() && dice.percent(60)) {
            new TileState(scope).declareConstant();
        }
        if (dice.percent(75)) {
            new Statements(scope).declareState();
        }
        return dice.choose(
                option(5, this::overBlocks),
                option(scope.host() ? 0 : 3, this::storingBlocks),
                option(2, this::overIndices),
                option(3, this::counted),
                option(2, this::conditional));
    }

    /** A guarded break, continue or return; null where none is allowed. */
    Boolean leave() {
        if (!scope.inLoop && scope.exit == null) {
            return null;
        }
        String opening = "if (" + scalars.condition(2) + ") {";
        Scope body = scope.nested();
        new Statements(body).block(dice.below(2));
        body.lines.add(
                scope.inLoop && (scope.exit == null || dice.percent(80))
                        ? dice.word("break; continue;")
                        : scope.exit.apply(body));
        return scope.block(opening, body, "}");
    }

    private boolean overBlocks() {
        Axis range = scope.rangeBeside();
        Scope body = scope.loopBody(MOST_BLOCKS);
        Axis block = blockOf(range, body);
        String blocks = blocks(range, dice);
        if (dice.percent(20)) {
            String name = scope.program.fresh("blocks");
            scope.line("Blocks %s = %s;", name, blocks);
            blocks = name;
            body.declare(
                    new Scalar(scope.program.fresh("s"), "int", false),
                    "%s.count() - %1$s.indexOf(%s)".formatted(name, block.name()));
        }
        return scope.block("for (Range %s : %s) {".formatted(block.name(), blocks), filled(body), "}");
    }

    /** Blocks that do nothing but one store, which generated code may join. */
    private Boolean storingBlocks() {
        Axis range = scope.rangeBeside();
        Scope body = scope.loopBody(MOST_BLOCKS);
        Axis block = blockOf(range, body);
        Boolean stores = new Stores(body).store(() -> {
            Axis other = dice.percent(30) || block.isLong()
                    ? Axis.UNIT
                    : scope.shape().cols();
            Shape shape = new Shape(block, other);
            return dice.percent(50) ? shape : shape.transposed();
        });
        return stores == null
                ? null
                : scope.block("for (Range %s : %s) {".formatted(block.name(), blocks(range, dice)), body, "}");
    }

    private boolean overIndices() {
        Axis range = scope.range();
        Scope body = scope.loopBody(MOST_TRIPS);
        Index index = new Index(scope.program.fresh("i"), range);
        body.variables.add(index);
        String header = dice.percent(60)
                ? "for (int %s = %s.start(); %1$s < %2$s.end(); %1$s += %2$s.size() / %d + 1) {"
                : "for (int %s = %s.end() - 1; %1$s >= Math.max(%2$s.start(), %2$s.end() - %d); %1$s--) {";
        return scope.block(header.formatted(index.name(), range.name(), MOST_TRIPS), filled(body), "}");
    }

    private boolean counted() {
        Scope body = scope.loopBody(MOST_TRIPS);
        Index index = new Index(scope.program.fresh("i"), Signature.ALL);
        body.variables.add(index);
        return scope.block(
                "for (int %s = 0; %1$s < %s; %1$s++) {".formatted(index.name(), scalars.count(MOST_TRIPS, 0)),
                filled(body),
                "}");
    }

    private boolean conditional() {
        String counter = scope.program.fresh("w");
        scope.line("int %s = 0;", counter);
        Scope body = scope.loopBody(MOST_TRIPS);
        String also = dice.percent(50) ? "" : " && " + new Scalars(body).condition(2);
        String test = "%s++ < %d%s".formatted(counter, dice.between(1, MOST_TRIPS - 1), also);
        body.declare(new Scalar(scope.program.fresh("s"), "int", false), counter);
        return dice.percent(60)
                ? scope.block("while (" + test + ") {", filled(body), "}")
                : scope.block("do {", filled(body), "} while (" + test + ");");
    }

    private Scope filled(Scope body) {
        work(body);
        new Statements(body).block(dice.between(0, 3));
        work(body);
        return body;
    }

    /** Uses no fuel, so that a loop late in a program still does something. */
    private void work(Scope body) {
        if (!body.host() && dice.percent(body.inLoop ? 75 : 40) && new TileState(body).update() == null) {
            new Stores(body).store();
        }
    }
}
