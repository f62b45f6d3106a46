package io.tilewright.processor.internal.emit.loops;

import static java.util.stream.Collectors.joining;

import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.print.Imports;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import io.tilewright.processor.internal.emit.loops.LoopCall.Operand;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes how a fused loop's method starts. If a tile is remote or a sum is long, a {@link Variant} takes over, or the
 * runtime's {@code Sweep} calls the method again for each piece. Otherwise folds across rows are given their start, and rows
 * that lie end to end are joined.
 */
record Entrance(RowLoop loop, Whereabouts whereabouts, Procedure usual, Map<Variant, Procedure> variants)
        implements LoopClass.Prologue {
    @Override
    public String summary() {
        String places = loop.places().stream().distinct().collect(joining(", "));
        return places.isEmpty()
                ? "Copies its input."
                : "Fuses " + String.join(", ", loop.steps()) + " of " + places + ".";
    }

    @Override
    public void write(List<String> parameters, Imports imports, Lines lines) {
        LoopCall call = new LoopCall(loop, parameters, imports.runtime("tile.Sweep"));
        List<String> indirect = call.tiles().stream()
                // A fold's result is always in memory of its own.
                .filter(tile -> tile.fold() == null)
                .map(tile -> tile.isRun()
                        ? "!" + tile.name() + ".isDirect(" + call.length() + ")"
                        : tile.name() + ".isRemote()")
                .toList();
        List<String> longSums = longSums(call);
        if (!indirect.isEmpty() || !longSums.isEmpty()) {
            lines.open("if ("
                    + String.join(
                            " || ",
                            Stream.concat(indirect.stream(), longSums.stream()).toList()) + ")");
            strided(call, lines);
            offHeap(call, longSums, lines);
            bytes(call, imports, lines);
            sweep(call, lines);
            lines.close();
        }
        startFolds(call, lines);
        if (loop.ignoresRows()) {
            joinRows(call, tile -> tile.name() + ".stride == " + call.length(), lines);
        } else if (loop.mayBeFlattened() && (variants.containsKey(Variant.NARROW) || !loop.tellsRowsApart())) {
            narrow(call, imports.runtime("tile.NarrowRows"), lines);
        }
    }

    private List<String> longSums(LoopCall call) {
        Set<String> tests = new LinkedHashSet<>();
        for (Value result : loop.body().yields()) {
            Reduction sum = loop.reductionOf(result);
            if (sum != null
                    && sum.fold() == Reduction.Fold.SUM
                    && !LoopBuilder.laneOf(result).isInteger()) {
                if (!loop.isAcross(sum)) {
                    tests.add(call.sweep() + ".isLongRun(" + call.length() + ")");
                }
                if (loop.hasRows() && sum.over() != Reduction.Over.ROW) {
                    tests.add(call.sweep() + ".isManyRows(" + call.rows() + ")");
                }
            }
        }
        return List.copyOf(tests);
    }

    private void strided(LoopCall call, Lines lines) {
        Procedure strided = variants.get(Variant.STRIDED);
        if (strided != null) {
            List<String> arguments = new ArrayList<>(call.parameters());
            Predicate<Operand> inATensor =
                    tile -> whereabouts.mayLieInATensor(call.parameters().indexOf(tile.name()));
            call.tiles().stream()
                    .filter(inATensor)
                    .filter(Operand::isRun)
                    .forEach(tile -> arguments.add(tile.name() + ".step"));
            lines.open("if ("
                    + all(call.tiles(), tile -> tile.name() + (inATensor.test(tile) ? ".step > 0" : ".step == 1"))
                    + ")");
            leave(strided, arguments, lines);
        }
    }

    private void offHeap(LoopCall call, List<String> longSums, Lines lines) {
        Procedure offHeap = variants.get(Variant.OFF_HEAP);
        if (offHeap == null) {
            return;
        }
        String reachable = all(
                call.tiles().stream().filter(tile -> tile.fold() == null).toList(),
                tile -> tile.isRun()
                        ? tile.name() + ".isReachable(" + call.length() + ")"
                        : "!" + tile.name() + ".isRemote()");
        lines.open("if (" + reachable
                + longSums.stream().map(test -> " && !" + test).collect(joining()) + ")");
        startFolds(call, lines);
        if (loop.ignoresRows()) {
            joinRows(call, tile -> tile.name() + ".isOneRun()", lines);
        }
        leave(offHeap, call.parameters(), lines);
    }

    private void bytes(LoopCall call, Imports imports, Lines lines) {
        Procedure ofBytes = variants.get(Variant.BYTES);
        if (ofBytes == null) {
            return;
        }
        String byteTiles = imports.runtime("tile.ByteTiles");
        List<Value> inputs = loop.body().params();
        List<String> tests = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < call.parameters().size(); i++) {
            String name = call.parameters().get(i);
            if (i < inputs.size() && loop.streams(inputs.get(i))) {
                tests.add(byteTiles + ".canRead(" + name + ", " + call.length() + ")");
                Stream.of("array", "first", "down", "mask")
                        .forEach(part -> arguments.add(byteTiles + "." + part + "(" + name + ")"));
                continue;
            }
            if (i < inputs.size() && inputs.get(i).isTile()) {
                tests.add("!" + name + ".isRemote()");
            }
            arguments.add(name);
        }
        lines.open("if (" + String.join(" && ", tests) + ")");
        startFolds(call, lines);
        leave(ofBytes, arguments, lines);
    }

    private void sweep(LoopCall call, Lines lines) {
        List<String> sizes = new ArrayList<>();
        if (loop.hasRows()) {
            sizes.add("sweep.rows()");
        }
        sizes.add(loop.isColumn() ? "sweep.rows()" : "sweep.cols()");
        if (loop.countsPositions()) {
            sizes.add("sweep.skipped()");
        }
        String start =
                loop.isColumn() ? ".down(" + call.length() + ")" : ".over(" + call.rows() + ", " + call.length() + ")";
        String options = (loop.ignoresRows() ? ".inAnyOrder()" : "")
                + (variants.containsKey(Variant.OFF_HEAP) ? ".alsoOffHeap()" : "");
        call.inPieces(call.sweep(), "sweep", start + options, usual.name(), sizes, lines);
    }

    private void narrow(LoopCall call, String type, Lines lines) {
        String size = call.rows() + ", " + call.length();
        StringBuilder test =
                new StringBuilder(type + ".suit(" + size + ", " + (usual.wide() ? "WIDE_LANES" : "LANES") + ")");
        call.tiles().stream()
                .filter(tile -> tile.axes().equals("BOTH"))
                .forEach(tile -> test.append(" && " + tile.name() + ".stride == " + call.length()));
        lines.open("if (" + test + ")");
        Procedure narrow = variants.getOrDefault(Variant.NARROW, usual);
        List<String> sizes =
                variants.containsKey(Variant.NARROW) ? List.of("narrow.length()") : List.of("1", "narrow.length()");
        call.inPieces(type, "narrow", ".over(" + size + ")", narrow.name(), sizes, lines);
        lines.close();
    }

    private void startFolds(LoopCall call, Lines lines) {
        for (Operand tile : call.tiles()) {
            Reduction fold = tile.fold();
            if (fold != null && loop.isAcross(fold)) {
                lines.statement(tile.name() + ".fill(" + call.nameOf(fold) + ".identity)");
            }
        }
    }

    private static void joinRows(LoopCall call, Function<Operand, String> isDense, Lines lines) {
        lines.open("if (" + all(call.tiles(), isDense) + ")")
                .statement(call.length() + " *= " + call.rows())
                .statement(call.rows() + " = 1")
                .close();
    }

    /** Ends a block by handing the call to a variant. */
    private void leave(Procedure variant, List<String> arguments, Lines lines) {
        String call = variant.name() + "(" + String.join(", ", arguments) + ")";
        if (loop.returnsTotal()) {
            lines.statement("return " + call);
        } else {
            lines.statement(call).statement("return");
        }
        lines.close();
    }

    private static String all(List<Operand> tiles, Function<Operand, String> test) {
        return tiles.stream().map(test).collect(joining(" && "));
    }
}
