package io.tilewright.processor.internal.emit.loops;

import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.print.Imports;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes how a fused loop's method starts. If a tile is remote or a sum is long, the runtime's {@code Sweep} calls the
 * method again for each piece. Otherwise rows that lie end to end are joined, and folds across rows are given their start.
 */
record Entrance(String name, RowLoop loop) implements LoopClass.Prologue {
    /** A parameter that is a tile. */
    private record Operand(String name, Value value, boolean written) {}

    @Override
    public void write(List<String> parameters, Imports imports, Lines lines) {
        List<Value> values = Stream.concat(loop.body().params().stream(), loop.outputs().stream())
                .toList();
        List<Operand> tiles = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            arguments.add(values.get(i).isTile() ? "sweep.piece(" + tiles.size() + ")" : parameters.get(i));
            if (values.get(i).isTile()) {
                tiles.add(new Operand(
                        parameters.get(i),
                        values.get(i),
                        i >= loop.body().params().size()));
            }
        }
        String rows = loop.hasRows() ? parameters.get(values.size()) : "1";
        String length = parameters.get(values.size() + (loop.hasRows() ? 1 : 0));
        if (loop.hasRows()) {
            arguments.add("sweep.rows()");
        }
        arguments.add(loop.isColumn() ? "sweep.rows()" : "sweep.cols()");
        if (loop.countsPositions()) {
            arguments.add("sweep.skipped()");
        }
        String sweep = imports.runtime("tile.Sweep");
        Set<String> reasons = reasonsToSweep(tiles, sweep, rows, length);
        if (!reasons.isEmpty()) {
            lines.open("if (" + String.join(" || ", reasons) + ")");
            sweep(tiles, sweep, loop.isColumn() ? length + ", 1" : rows + ", " + length, arguments, lines);
            lines.close();
        }
        if (loop.ignoresRows()) {
            String dense = tiles.stream()
                    .map(tile -> tile.name + ".stride == " + length)
                    .collect(Collectors.joining(" && "));
            lines.open("if (" + dense + ")")
                    .statement(length + " *= " + rows)
                    .statement(rows + " = 1")
                    .close();
        }
        for (Operand tile : tiles) {
            Reduction reduction = foldOf(tile);
            if (reduction != null && loop.isAcross(reduction)) {
                lines.statement(tile.name + ".fill(" + sweep + ".Fold." + reduction.fold() + ".identity)");
            }
        }
    }

    private Set<String> reasonsToSweep(List<Operand> tiles, String sweep, String rows, String length) {
        Set<String> reasons = new LinkedHashSet<>();
        for (Operand tile : tiles) {
            // A fold's result is always in memory of its own.
            if (foldOf(tile) == null) {
                reasons.add(
                        loop.isRun(tile.value)
                                ? "!" + tile.name + ".isDirect(" + length + ")"
                                : tile.name + ".isRemote()");
            }
        }
        for (Value result : loop.body().yields()) {
            Reduction sum = loop.reductionOf(result);
            if (sum != null
                    && sum.fold() == Reduction.Fold.SUM
                    && !LoopBuilder.laneOf(result).isInteger()) {
                if (!loop.isAcross(sum)) {
                    reasons.add(sweep + ".isLongRun(" + length + ")");
                }
                if (loop.hasRows() && sum.over() != Reduction.Over.ROW) {
                    reasons.add(sweep + ".isManyRows(" + rows + ")");
                }
            }
        }
        return reasons;
    }

    private void sweep(List<Operand> tiles, String sweep, String size, List<String> arguments, Lines lines) {
        StringBuilder setUp = new StringBuilder(sweep + " sweep = " + sweep + ".over(" + size + ")");
        for (Operand tile : tiles) {
            String axes = sweep + ".Axes." + axesOf(tile.value);
            Reduction reduction = foldOf(tile);
            setUp.append(
                    reduction != null
                            ? ".fold(" + tile.name + ", " + axes + ", " + sweep + ".Fold." + reduction.fold() + ")"
                            : tile.written ? ".write(" + tile.name + ")" : ".read(" + tile.name + ", " + axes + ")");
        }
        String call = name + "(" + String.join(", ", arguments) + ")";
        Reduction whole = loop.total();
        if (whole != null) {
            Lane lane = LoopBuilder.laneOf(loop.body().yields().getLast());
            lines.statement(setUp + ".foldAll(" + sweep + ".Fold." + whole.fold() + ")")
                    .statement("while (sweep.next()) sweep.add(" + call + ")")
                    .statement(
                            lane.isInteger()
                                    ? "return sweep.intTotal()"
                                    : "return " + (lane == Lane.F32 ? "(float) " : "") + "sweep.total()");
        } else {
            lines.statement(setUp + (loop.ignoresRows() ? ".inAnyOrder()" : ""))
                    .statement("while (sweep.next()) " + call)
                    .statement("sweep.end()")
                    .statement("return");
        }
    }

    private @Nullable Reduction foldOf(Operand tile) {
        return tile.written ? loop.reductionOf(tile.value) : null;
    }

    private static String axesOf(Value tile) {
        boolean rows = tile.tileType().rows() == Axis.RANGE;
        boolean cols = tile.tileType().cols() == Axis.RANGE;
        return rows && cols ? "BOTH" : cols ? "ROW" : rows ? "COLUMN" : "NEITHER";
    }
}
