package io.tilewright.processor.internal.emit;

import io.tilewright.processor.internal.emit.loops.RowLoop;
import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.Callees;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.grid.BlockRule;
import io.tilewright.processor.internal.ir.grid.GridOp;
import io.tilewright.processor.internal.ir.tensor.ArrayOp;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.Settled;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.LoadKind;
import io.tilewright.processor.internal.ir.tile.LoadMatrix;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes what the compiler made of a kernel, for the comment that opens the generated class. */
final class Summary {
    private static final int MAX_ITEMS = 24;

    private final Set<String> tasks = new LinkedHashSet<>();
    private final Set<String> calls = new LinkedHashSet<>();
    private final Set<String> blocks = new LinkedHashSet<>();
    private final Set<String> fifos = new LinkedHashSet<>();
    private final Set<String> fused = new LinkedHashSet<>();
    private final Set<String> collectives = new LinkedHashSet<>();

    private final Set<String> slow = new LinkedHashSet<>();

    /** The places of the loops over elements that have a form for arrays. */
    private final Set<String> overArrays = new HashSet<>();

    private Summary() {}

    static List<String> lines(LoweredKernel lowered) {
        Summary summary = new Summary();
        lowered.kernel().body().walk(summary::note);
        List<String> lines = new ArrayList<>(List.of(
                lowered.kernel().name() + " (" + lowered.kernel().location().place() + ")"));
        add(lines, "calls", summary.calls);
        add(lines, "runs", summary.tasks);
        add(lines, "blocks", summary.blocks);
        add(lines, "FIFO", summary.fifos);
        add(lines, "fused", summary.fused);
        add(lines, "carried", new LinkedHashSet<>(lowered.carriedTiles()));
        add(lines, "ranks", summary.collectives);
        add(lines, "slow", summary.slow);
        return lines;
    }

    private static void add(List<String> lines, String heading, Set<String> items) {
        items.stream()
                .limit(MAX_ITEMS)
                .forEach(item -> lines.add(String.format(Locale.ROOT, "  %-8s %s", heading, item)));
        if (items.size() > MAX_ITEMS) {
            lines.add(String.format(Locale.ROOT, "  %-8s and %d more", heading, items.size() - MAX_ITEMS));
        }
    }

    private void note(Op op) {
        String place = " (" + op.location().place() + ")";
        switch (Into.kindOf(op)) {
            case Control control when control == Control.GRID -> tasks.add("a grid" + place);
            case Control control when control == Control.CONCURRENTLY -> pipeline(op, place);
            case Control _
            when LoopOp.is(op) && takesAViewForEachElement(op) ->
                slow.add("a view is taken for each element, since it changes in the innermost loop" + place);
            case BlockRule rule -> blocks.add(op.result().name() + ", as " + rule.description() + place);
            case GridOp call
            when call == GridOp.JOINED_SIZE ->
                blocks.add(op.result().name() + ", as several of the written blocks where those are small" + place);
            case Fused shape -> {
                List<String> steps = new RowLoop(shape, op.body()).steps();
                if (steps.size() > 1) {
                    fused.add(String.join(", ", steps) + place);
                }
            }
            case Matmul.Form matmul
            when !matmul.equals(Matmul.Form.PLAIN) -> {
                boolean transposes = matmul.transposeLeft() || matmul.transposeRight();
                fused.add((transposes ? "transpose, " : "") + "matmul" + (matmul.accumulates() ? ", add" : "") + place);
            }
            case ArrayOp test when test == ArrayOp.CAN_READ || test == ArrayOp.CAN_WRITE -> overArrays.add(place);
            case Settled step
            when step == Settled.ELEMENTS && !overArrays.contains(place) ->
                slow.add("get and set may not be vectorized, since the loop is long or mixes types" + place);
            case LoadKind _
            when TileOperation.of(op) instanceof LoadMatrix load && isOneOfManyColumns(load) ->
                slow.add("columns are read one element at a time, unless their tensor is column-major" + place);
            case KernelCall call -> calls.add(call.owner().simpleNames().getLast() + "." + call.method() + place);
            case Builtin builtin
            when builtin.effects().contains(Effect.SYNCHRONIZES) ->
                collectives.add(String.valueOf(builtin.call().owner()).replace("ranks.builtins.", "") + "."
                        + builtin.call().method() + place);
            default -> {}
        }
    }

    private static boolean takesAViewForEachElement(Op loop) {
        Region body = loop.body();
        if (body.contains(step -> LoopOp.is(step) || step.kind() instanceof Into)) {
            return false;
        }
        Set<Value> madeInside = body.definitions().keySet();
        return body.contains(
                step -> step.kind() instanceof ElementAccess access && madeInside.contains(access.tensor(step)));
    }

    private static boolean isOneOfManyColumns(LoadMatrix load) {
        return load.cols().size().equals(Value.of(1))
                && load.cols().start().isVariable()
                && !load.rows().size().equals(Value.of(1));
    }

    private void pipeline(Op op, String place) {
        List<Op> stages = op.body().ops();
        tasks.add("stages "
                + IntStream.range(0, stages.size())
                        .mapToObj(i -> title(stages, i))
                        .collect(Collectors.joining(", ")) + place);
        for (FifoDeclaration fifo : Callees.fifos(op)) {
            String lanes = switch (fifo.layout()) {
                case PLAIN -> "";
                case ROWS -> ", rows split over " + fifo.lanes() + " lanes";
                case COLS -> ", columns split over " + fifo.lanes() + " lanes";
                case FAN_OUT -> ", fanned out to " + fifo.lanes() + " lanes";
            };
            fifos.add(fifo.name() + ": " + users(stages, fifo, FifoOp.Step.RESERVE) + " -> "
                    + users(stages, fifo, FifoOp.Step.AWAIT) + ", " + fifo.slots()
                    + (fifo.slots() == 1 ? " slot" : " slots") + lanes + " ("
                    + fifo.location().place() + ")");
        }
    }

    private static String users(List<Op> stages, FifoDeclaration fifo, FifoOp.Step step) {
        return IntStream.range(0, stages.size())
                .filter(i -> stages.get(i)
                        .contains(op -> op.kind() instanceof FifoOp use
                                && use.step() == step
                                && use.end().fifo().equals(fifo)))
                .mapToObj(i -> title(stages, i))
                .collect(Collectors.joining(" and "));
    }

    private static String title(List<Op> stages, int index) {
        return (index + 1) + " " + Callees.stageName(stages.get(index));
    }
}
