package io.tilewright.processor.internal.emit.loops;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the procedure of one {@link RowLoop}. In memory a mask is ints, 1 or 0. */
final class LoopBuilder {
    /** Narrower vectors may have no masked store, so runs shorter than a vector take the scalar form there. */
    private static final int FEWEST_LANES_FOR_MASKS = 8;

    /** The columns of points and pixels. */
    private static final int LONGEST_USUAL_STEP = 4;

    /** A shorter loop loses more to what C2 does before and after it than it gains from constant steps. */
    private static final int SHORTEST_COUNTED = 64;

    /** Where a tile of bytes lies in its array. The mask is 255 if they are unsigned, and else keeps the sign. */
    private record Bytes(Expr first, Expr down, Expr mask) {}

    private final RowLoop loop;
    private final Variant variant;
    private final Procedure.Builder method;
    private final Map<Value, Memory> inputs = new HashMap<>();
    private final List<Memory> outputs = new ArrayList<>();
    private final Map<Memory, Variable> starts = new HashMap<>();
    /** The tiles whose elements lie apart, each by its own step. */
    private final Map<Memory, Expr> steps = new LinkedHashMap<>();

    private final Map<Value, Bytes> bytes = new HashMap<>();
    private final Map<Value, Expr> values = new HashMap<>();
    private final Expr rows;
    private final Expr length;
    private final Expr skipped;

    private LoopBuilder(String name, RowLoop loop, Whereabouts whereabouts, Variant variant) {
        this.loop = loop;
        this.variant = variant;
        method = new Procedure.Builder(name);
        for (Value input : loop.body().params()) {
            if (variant == Variant.BYTES && loop.streams(input)) {
                inputs.put(input, bytes(input));
            } else if (input.isTile()) {
                inputs.put(input, tile(nameOf(input, "in"), input));
            } else {
                values.put(input, method.scalar(nameOf(input, "scalar"), Expr.Constant.of(laneOf(input), 1)));
            }
        }
        loop.outputs()
                .forEach(output -> outputs.add(tile(output.name() == null ? "out" : output.name() + "Out", output)));
        rows = hasRows() ? method.size("rows", Procedure.SOME_COUNT) : Expr.of(1);
        length = method.size("length", variant == Variant.USUAL ? Procedure.SOME_LENGTH : Procedure.SOME_RUN);
        skipped = loop.countsPositions() ? method.scalar("skipped", Expr.of(0)) : Expr.of(0);
        if (variant == Variant.STRIDED) {
            findSteps(whereabouts);
        }
    }

    static Procedure build(String name, RowLoop loop, Whereabouts whereabouts, Variant variant) {
        return new LoopBuilder(name, loop, whereabouts, variant).build();
    }

    static Lane laneOf(Value value) {
        return Element.of(value).lane();
    }

    /** Scratch is dense, and an update of it in place needs only one index. A short loop pays for each that it has. */
    private void findSteps(Whereabouts whereabouts) {
        List<Value> params = loop.body().params();
        for (int i = 0; i < params.size() + outputs.size(); i++) {
            boolean isOutput = i >= params.size();
            Memory tile = isOutput ? outputs.get(i - params.size()) : inputs.get(params.get(i));
            if (tile == null || !(isOutput || loop.isRun(params.get(i)))) {
                continue;
            }
            int first = whereabouts.firstAlike().get(i);
            if (whereabouts.mayLieInATensor(i)) {
                steps.put(tile, method.scalar(tile.name() + "Step", Expr.of(1)));
            } else if (isOutput
                    && first < params.size()
                    && loop.isRun(params.get(first))
                    && laneOf(params.get(first)) == tile.format().lane()) {
                outputs.set(i - params.size(), Objects.requireNonNull(inputs.get(params.get(first))));
            }
        }
    }

    private Procedure build() {
        Expr elements = hasRows() ? rows.to(Lane.I64).mul(length.to(Lane.I64)) : length.to(Lane.I64);
        Expr tooShort = variant == Variant.USUAL
                ? Expr.LANES.lt(FEWEST_LANES_FOR_MASKS).and(length.lt(Expr.LANES))
                : length.lt(Expr.LANES);
        return method.build(tooShort.select(0, elements), body -> {
            Reduction whole = loop.total();
            if (!hasRows()) {
                Expr total = row(body, Expr.of(0));
                if (total != null) {
                    body.add(new Stmt.Return(total));
                }
            } else if (whole == null) {
                body.loop("row", rows, this::row);
            } else {
                Variable total = body.let(
                        "total",
                        Folds.identity(
                                whole.fold().operator(),
                                laneOf(loop.body().yields().getLast())));
                body.loop(
                        "row",
                        rows,
                        (each, row) -> each.assign(
                                total, total.with(whole.fold().operator(), Objects.requireNonNull(row(each, row)))));
                body.add(new Stmt.Return(total));
            }
        });
    }

    /** Adds the work for one run, and returns its part of the loop's total, if there is one. */
    private @Nullable Expr row(Body body, Expr row) {
        for (Value input : loop.body().params()) {
            Memory tile = inputs.get(input);
            if (tile != null && isRun(input)) {
                starts.put(tile, body.let(tile.name() + "At", start(tile, input, row)));
            } else if (tile != null) {
                values.put(
                        input,
                        body.let(
                                tile.name(),
                                decoded(input, tile.at(start(tile, input, row)).load())));
            }
        }
        for (int i = 0; i < outputs.size(); i++) {
            Memory tile = outputs.get(i);
            if (!inputs.containsValue(tile)) {
                starts.put(
                        tile,
                        body.let(tile.name() + "At", start(tile, loop.outputs().get(i), row)));
            }
        }
        List<Value> folded = new ArrayList<>();
        if (variant == Variant.STRIDED) {
            strided(body);
            return null;
        }
        Stmt.Edge edge = variant == Variant.USUAL ? Stmt.Edge.SHORT : Stmt.Edge.RAGGED;
        List<Variable> results = body.run(length, edge, (each, i) -> element(each, i, folded));
        Expr total = null;
        for (int i = 0; i < results.size(); i++) {
            if (folded.get(i).isTile()) {
                body.store(output(folded.get(i), Expr.of(0)), results.get(i));
            } else {
                total = results.get(i);
            }
        }
        return total;
    }

    private void strided(Body body) {
        body.comment("C2 drops the choices that it has never seen made, and so finds a small step to be a constant.");
        Map<Memory, Expr> apart = new LinkedHashMap<>();
        steps.forEach((tile, step) -> apart.put(tile, body.let(tile.name() + "Apart", asLikelyConstant(step))));
        body.loop("i", length, (each, i) -> {
            element(each, i, new ArrayList<>());
            apart.forEach((tile, step) -> {
                Variable at = Objects.requireNonNull(starts.get(tile));
                each.assign(at, at.add(step));
            });
        });
    }

    /** All loads come before all stores, since an output may be an input. {@code folded} gets the folds along the run. */
    private void element(Body body, Expr position, List<Value> folded) {
        for (Value input : loop.body().params()) {
            Memory tile = inputs.get(input);
            if (tile != null && isRun(input)) {
                values.put(
                        input,
                        body.let(
                                tile.name(),
                                decoded(input, place(tile, position).load())));
            }
        }
        String quoted = "";
        for (Op op : loop.body().ops()) {
            if (!op.location().place().equals(quoted)) {
                quoted = op.location().place();
                body.comment(Syntax.quote(op.location()));
            }
            List<Expr> arguments = op.operands().stream().map(this::expression).toList();
            if (op.kind() instanceof Elementwise function) {
                Expr result = function.code().of(arguments, position.add(skipped));
                values.put(op.result(), body.shared(nameOf(op.result(), suggestion(function)), result));
            } else if (variant == Variant.NARROW && op.result().isTile()) {
                values.put(op.result(), arguments.getFirst());
            } else if (op.kind() instanceof Reduction reduction && loop.isAcross(reduction)) {
                Expr old = output(op.result(), position).load();
                values.put(op.result(), old.with(reduction.fold().operator(), arguments.getFirst()));
            } else if (op.kind() instanceof Reduction reduction) {
                body.fold(Folds.of(reduction.fold().operator(), laneOf(op.result())), arguments.getFirst());
                folded.add(op.result());
            }
        }
        for (int i = 0; i < outputs.size(); i++) {
            Value output = loop.outputs().get(i);
            if (!folded.contains(output)) {
                Expr value = expression(output);
                body.store(
                        place(outputs.get(i), position),
                        output.holds(Element.MASK) ? value.select(1, Expr.of(0)) : value);
            }
        }
    }

    private Expr expression(Value value) {
        return value.isVariable()
                ? Objects.requireNonNull(values.get(value))
                : Expr.Constant.of(laneOf(value), value.constant() instanceof Number number ? number : 0);
    }

    private Place output(Value result, Expr position) {
        return place(outputs.get(loop.outputs().indexOf(result)), position);
    }

    private Place place(Memory tile, Expr position) {
        Expr start = Objects.requireNonNull(starts.get(tile));
        return steps.containsKey(tile) ? tile.at(start) : tile.at(start, position);
    }

    private Memory bytes(Value input) {
        String name = bare(nameOf(input, "in"));
        Memory array = method.array(name + "Bytes", Format.I8);
        bytes.put(
                input,
                new Bytes(
                        method.start(name + "First", array),
                        method.scalar(name + "Down", Expr.of(1)),
                        method.scalar(name + "Mask", Expr.of(0xff))));
        return array;
    }

    private static String bare(String name) {
        return name.endsWith("Tile") && !name.equals("Tile") ? name.substring(0, name.length() - 4) : name;
    }

    private Memory tile(String name, Value value) {
        boolean mayLieOffHeap = variant == Variant.OFF_HEAP && loop.isRun(value) && loop.reductionOf(value) == null;
        return method.memory(
                bare(name), Format.of(laneOf(value)), mayLieOffHeap ? Memory.Kind.ANY_TILE : Memory.Kind.TILE);
    }

    private Expr asLikelyConstant(Expr step) {
        Expr chosen = step;
        for (int usual = LONGEST_USUAL_STEP; usual >= 1; usual--) {
            chosen = step.eq(usual).select(usual, chosen);
        }
        return length.lt(SHORTEST_COUNTED).select(step, chosen);
    }

    private boolean hasRows() {
        return loop.hasRows() && variant != Variant.NARROW;
    }

    private boolean isRun(Value input) {
        return loop.isRun(input)
                || (variant == Variant.NARROW && input.tileType().rows() == Axis.RANGE);
    }

    private Expr start(Memory tile, Value value, Expr row) {
        Bytes narrow = bytes.get(value);
        if (narrow != null) {
            return hasRows() ? narrow.first().add(row.mul(narrow.down())) : narrow.first();
        }
        Expr first = new Expr.RowStart(tile, Expr.of(0));
        if (value.tileType().rows() != Axis.RANGE || row.equals(Expr.of(0))) {
            return first;
        }
        // A column's elements are adjacent. Saying so spares narrow rows a multiplication and a range check each.
        return value.tileType().cols() == Axis.UNIT ? first.add(row) : new Expr.RowStart(tile, row);
    }

    private Expr decoded(Value tile, Expr element) {
        Bytes narrow = bytes.get(tile);
        if (narrow != null) {
            return element.and(narrow.mask());
        }
        return tile.holds(Element.MASK) ? element.ne(0) : element;
    }

    private static String nameOf(Value value, String otherwise) {
        return Objects.requireNonNullElse(value.name(), otherwise);
    }

    /** A name for the result of an operation that the user did not name. */
    private static String suggestion(Elementwise function) {
        return switch (function.methodName()) {
            case "add" -> "sum";
            case "sub" -> "difference";
            case "mul" -> "product";
            case "div" -> "quotient";
            case "where" -> "chosen";
            default -> function.signatures().getFirst().gives() == Element.MASK ? "mask" : function.methodName();
        };
    }
}
