package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.FifoMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoEnd;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.fifo.FifoUse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The pushes and pops that a group of stages makes, in order, as far as constants decide them. Each lane has one
 * producer and one consumer, so all schedules end alike, and playing one shows whether the stages deadlock.
 */
final class FifoTraffic {
    private final Map<FifoDeclaration, List<FifoEnd>> lanes = new LinkedHashMap<>();
    private final Map<FifoUse.Stage, Deque<FifoUse>> pending = new LinkedHashMap<>();
    private final Set<FifoDeclaration> uncertain = new HashSet<>();
    private final Map<FifoEnd, Integer> fills = new HashMap<>();

    FifoTraffic(List<FifoUse> uses) {
        FifoUse.byFifo(uses).forEach((fifo, itsUses) -> lanes.put(fifo, FifoUse.distinctLanes(fifo, itsUses)));
        for (FifoUse.Stage stage : FifoUse.stages(uses)) {
            Recorder recorder = new Recorder(stage);
            pending.put(stage, recorder.steps);
            if (!new Interpreter(recorder, Integer.MAX_VALUE).run(stage.op().body())) {
                uses.stream().filter(use -> stage.equals(use.stage())).forEach(use -> uncertain.add(use.fifo()));
            }
        }
    }

    /** False if constants keep the stages from all these uses. */
    static boolean mayHappen(List<FifoUse> uses) {
        FifoTraffic traffic = new FifoTraffic(uses);
        return uses.stream()
                .anyMatch(use -> traffic.uncertain.contains(use.fifo())
                        || traffic.steps().contains(use));
    }

    private List<FifoUse> steps() {
        return pending.values().stream().flatMap(Deque::stream).toList();
    }

    private final class Recorder implements Interpreter.Observer {
        private final FifoUse.Stage stage;
        private final Deque<FifoUse> steps = new ArrayDeque<>();

        Recorder(FifoUse.Stage stage) {
            this.stage = stage;
        }

        @Override
        public boolean watches(Op op) {
            return op.kind() instanceof FifoOp;
        }

        @Override
        public @Nullable Value visit(Op op, List<Value> operands, Interpreter.Reach reach) {
            FifoUse use = FifoUse.of((FifoOp) op.kind(), op.location(), stage);
            steps.add(use);
            if (reach != Interpreter.Reach.ONCE) {
                uncertain.add(use.fifo());
            }
            return null;
        }
    }

    void check(Diagnostics diagnostics) {
        List<FifoUse> steps = steps();
        int errors = diagnostics.errorCount();
        for (FifoDeclaration fifo : lanes.keySet()) {
            if (!uncertain.contains(fifo)) {
                checkCounts(fifo, steps, diagnostics);
            }
        }
        if (uncertain.isEmpty() && diagnostics.errorCount() == errors) {
            play();
            reportDeadlock(diagnostics);
        }
    }

    private void checkCounts(FifoDeclaration fifo, List<FifoUse> steps, Diagnostics diagnostics) {
        for (FifoEnd lane : lanesOf(fifo)) {
            List<FifoUse> pushes = FifoUse.atEnd(steps, lane, true);
            List<FifoUse> pops = FifoUse.atEnd(steps, lane, false);
            if (pushes.size() != pops.size()) {
                diagnostics.error(
                        fifo.location(),
                        FifoMessage.FIFO_COUNTS,
                        lane,
                        calledFrom(fifo.location()),
                        counted(pushes, "pushes"),
                        counted(pops, "pops"));
                return;
            }
        }
    }

    /** The constants may come from a caller. */
    private static String calledFrom(Location location) {
        Location caller = location.caller();
        return caller == null ? "" : ", as called from " + caller.place() + calledFrom(caller);
    }

    private static String counted(List<FifoUse> steps, String verb) {
        if (steps.isEmpty()) {
            return "no stage ever " + verb;
        }
        String places =
                steps.stream().map(step -> step.location().place()).distinct().collect(Collectors.joining(", "));
        return steps.getFirst().stage() + " " + verb + " " + tiles(steps.size()) + " at " + places;
    }

    private static String tiles(int count) {
        return count + (count == 1 ? " tile" : " tiles");
    }

    /** Runs the stages until none can go on. */
    private void play() {
        for (boolean moved = true; moved; ) {
            moved = false;
            for (Deque<FifoUse> steps : pending.values()) {
                while (!steps.isEmpty() && blockingLane(steps.getFirst()).isEmpty()) {
                    FifoUse step = steps.removeFirst();
                    lanesOf(step).forEach(lane -> fills.merge(lane, step.pushes() ? 1 : -1, Integer::sum));
                    moved = true;
                }
            }
        }
    }

    private void reportDeadlock(Diagnostics diagnostics) {
        List<FifoUse> stuck = pending.values().stream()
                .flatMap(steps -> steps.stream().limit(1))
                .toList();
        if (stuck.isEmpty()) {
            return;
        }
        String remedy = stuck.stream().anyMatch(FifoUse::pushes)
                ? "give the full FIFO more slots, or pop in the order of the pushes"
                : "let one of them push before it pops";
        Location at = FifoUse.stages(stuck).getFirst().concurrently().location();
        diagnostics.error(
                at,
                FifoMessage.FIFO_DEADLOCK,
                calledFrom(at),
                stuck.stream().map(this::waiting).collect(Collectors.joining("; ")),
                remedy);
    }

    private String waiting(FifoUse step) {
        String lane = "'" + blockingLane(step).orElseThrow() + "'";
        return step.stage() + " waits at " + step.location().place()
                + (step.pushes()
                        ? " to push to " + lane + ", which is full with "
                                + tiles(step.fifo().slots())
                        : " to pop from " + lane + ", which is empty");
    }

    private Optional<FifoEnd> blockingLane(FifoUse step) {
        int limit = step.pushes() ? step.fifo().slots() : 0;
        return lanesOf(step).stream()
                .filter(lane -> fills.getOrDefault(lane, 0) == limit)
                .findFirst();
    }

    private List<FifoEnd> lanesOf(FifoUse step) {
        return step.end().isWhole() ? lanesOf(step.fifo()) : List.of(step.end());
    }

    private List<FifoEnd> lanesOf(FifoDeclaration fifo) {
        return Objects.requireNonNull(lanes.get(fifo));
    }
}
