package io.tilewright.processor.internal.ir.fifo;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One push or pop in a kernel.
 *
 * @param stage the stage that holds it, or null outside all stages
 */
public record FifoUse(
        FifoEnd end,
        boolean pushes,
        Location location,
        @Nullable Stage stage) {
    /** One stage of a {@code concurrently}, equal by identity. */
    public static final class Stage {
        private final Op concurrently;
        private final int index;

        private Stage(Op concurrently, int index) {
            this.concurrently = concurrently;
            this.index = index;
        }

        public Op concurrently() {
            return concurrently;
        }

        public Op op() {
            return concurrently.body().ops().get(index);
        }

        /** Its position, from 1. */
        public int number() {
            return index + 1;
        }

        @Override
        public String toString() {
            String callee = Callees.first(op());
            return "stage " + number() + " (" + (callee == null ? "" : callee + ", ")
                    + op().location().place() + ")";
        }
    }

    /** All pushes and pops in a region that is not yet lowered, in order. */
    public static List<FifoUse> in(Region region) {
        List<FifoUse> uses = new ArrayList<>();
        collect(region, null, uses);
        return uses;
    }

    private static void collect(Region region, @Nullable Stage stage, List<FifoUse> uses) {
        for (Op op : region.ops()) {
            if (op.kind() instanceof FifoOp fifo) {
                uses.add(of(fifo, op.location(), stage));
            } else if (op.is(Control.CONCURRENTLY)) {
                for (int i = 0; i < op.body().ops().size(); i++) {
                    Stage inner = new Stage(op, i);
                    collect(inner.op().body(), inner, uses);
                }
            } else {
                op.regions().forEach(inner -> collect(inner, stage, uses));
            }
        }
    }

    public static FifoUse of(FifoOp op, Location location, @Nullable Stage stage) {
        return new FifoUse(op.end(), op.step() == FifoOp.Step.PUSH, location, stage);
    }

    public FifoDeclaration fifo() {
        return end.fifo();
    }

    /** Whether it moves a tile, or a part of one, through this lane. */
    public boolean touches(FifoEnd lane) {
        return end.isWhole() ? fifo().equals(lane.fifo()) : end.equals(lane);
    }

    public static Map<FifoDeclaration, List<FifoUse>> byFifo(List<FifoUse> uses) {
        return uses.stream().collect(Collectors.groupingBy(FifoUse::fifo, LinkedHashMap::new, Collectors.toList()));
    }

    public static List<Stage> stages(List<FifoUse> uses) {
        return uses.stream()
                .map(FifoUse::stage)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The pushes to a lane, or the pops from it. */
    public static List<FifoUse> atEnd(List<FifoUse> uses, FifoEnd lane, boolean pushes) {
        return uses.stream()
                .filter(use -> use.pushes == pushes && use.touches(lane))
                .toList();
    }

    /**
     * The lanes that a FIFO's uses tell apart: each one that they name, and the first of the rest, which all behave
     * alike. If they name none, the whole stands for all.
     */
    public static List<FifoEnd> distinctLanes(FifoDeclaration fifo, List<FifoUse> uses) {
        Set<Integer> lanes = new TreeSet<>();
        uses.stream().filter(use -> !use.end.isWhole()).forEach(use -> lanes.add(use.end.lane()));
        if (lanes.isEmpty()) {
            return List.of(new FifoEnd(fifo, FifoEnd.WHOLE));
        }
        IntStream.range(0, fifo.lanes())
                .filter(lane -> !lanes.contains(lane))
                .findFirst()
                .ifPresent(lanes::add);
        return lanes.stream().map(lane -> new FifoEnd(fifo, lane)).toList();
    }
}
