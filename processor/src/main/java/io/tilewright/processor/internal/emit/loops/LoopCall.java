package io.tilewright.processor.internal.emit.loops;

import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.print.Lines;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a fused loop's method, by their names, and how to pass them on piece by piece.
 *
 * @param sweep how the file names the runtime's {@code Sweep}
 */
record LoopCall(RowLoop loop, List<String> parameters, String sweep) {
    /** A parameter that is a tile. {@code axes} names one of the runtime's {@code Sweep.Axes}. */
    record Operand(
            String name,
            String axes,
            boolean isRun,
            boolean written,
            @Nullable Reduction fold) {}

    List<Operand> tiles() {
        List<Value> values = values();
        List<Operand> tiles = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            boolean written = i >= loop.body().params().size();
            if (value.isTile()) {
                tiles.add(new Operand(
                        parameters.get(i),
                        axesOf(value),
                        loop.isRun(value),
                        written,
                        written ? loop.reductionOf(value) : null));
            }
        }
        return tiles;
    }

    String rows() {
        return loop.hasRows() ? parameters.get(values().size()) : "1";
    }

    String length() {
        return parameters.get(values().size() + (loop.hasRows() ? 1 : 0));
    }

    String nameOf(Reduction fold) {
        return sweep + ".Fold." + fold.fold();
    }

    /**
     * Writes the rest of a block, which calls {@code method} for each piece and returns.
     *
     * @param type the runtime's class that makes the pieces, of which {@code start} makes the instance {@code pieces}
     * @param sizes the arguments that follow the tiles
     */
    void inPieces(String type, String pieces, String start, String method, List<String> sizes, Lines lines) {
        StringBuilder setUp = new StringBuilder(type + " " + pieces + " = " + type + start);
        for (Operand tile : tiles()) {
            String axes = sweep + ".Axes." + tile.axes;
            setUp.append(
                    tile.fold != null
                            ? ".fold(" + tile.name + ", " + axes + ", " + nameOf(tile.fold) + ")"
                            : tile.written ? ".write(" + tile.name + ")" : ".read(" + tile.name + ", " + axes + ")");
        }
        List<Value> values = values();
        List<String> arguments = new ArrayList<>();
        for (int i = 0, tile = 0; i < values.size(); i++) {
            arguments.add(values.get(i).isTile() ? pieces + ".piece(" + tile++ + ")" : parameters.get(i));
        }
        arguments.addAll(sizes);
        String call = method + "(" + String.join(", ", arguments) + ")";
        String each = "while (" + pieces + ".next()) ";
        Reduction whole = loop.total();
        if (whole == null) {
            lines.statement(setUp.toString())
                    .statement(each + call)
                    .statement(pieces + ".end()")
                    .statement("return");
            return;
        }
        Lane lane = LoopBuilder.laneOf(loop.body().yields().getLast());
        lines.statement(setUp + ".foldAll(" + nameOf(whole) + ")")
                .statement(each + pieces + ".add(" + call + ")")
                .statement("return " + (lane == Lane.F32 ? "(float) " : "") + pieces
                        + (lane.isInteger() ? ".intTotal()" : ".total()"));
    }

    private List<Value> values() {
        return Stream.concat(loop.body().params().stream(), loop.outputs().stream())
                .toList();
    }

    private static String axesOf(Value tile) {
        boolean rows = tile.tileType().rows() == Axis.RANGE;
        boolean cols = tile.tileType().cols() == Axis.RANGE;
        return rows && cols ? "BOTH" : cols ? "ROW" : rows ? "COLUMN" : "NEITHER";
    }
}
