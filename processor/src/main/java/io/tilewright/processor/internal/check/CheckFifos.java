package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.FifoMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoEnd;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.fifo.FifoUse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Checks that each FIFO carries one type of tile, that each end of each lane belongs to one stage and, where control flow is constant, that pushes and pops
 * agree in number and cannot deadlock.
 *
 * <p>Needs simplified IR, so that code which constants rule out is gone. Leaves the IR as it is; unless it reports an
 * error, every FIFO is used only by the stages of one {@code concurrently}.
 */
public final class CheckFifos {
    private CheckFifos() {}

    public static void run(Kernel kernel, Diagnostics diagnostics) {
        checkTypes(kernel, diagnostics);
        List<FifoUse> uses = FifoUse.in(kernel.body());
        Set<FifoDeclaration> misused = new HashSet<>();
        FifoUse.byFifo(uses).forEach((fifo, itsUses) -> {
            int errors = diagnostics.errorCount();
            checkEnds(fifo, itsUses, diagnostics);
            if (diagnostics.errorCount() > errors) {
                misused.add(fifo);
            }
        });
        for (List<FifoUse> network : networks(uses)) {
            if (network.stream().map(FifoUse::fifo).noneMatch(misused::contains)) {
                new FifoTraffic(network).check(diagnostics);
            }
        }
    }

    private static void checkTypes(Kernel kernel, Diagnostics diagnostics) {
        Map<FifoDeclaration, Op> firstUses = new HashMap<>();
        Set<FifoDeclaration> reported = new HashSet<>();
        kernel.body().walk(op -> {
            if (op.kind() instanceof FifoOp step) {
                FifoDeclaration fifo = step.end().fifo();
                Op first = firstUses.computeIfAbsent(fifo, _ -> op);
                if (carried(first) != carried(op) && reported.add(fifo)) {
                    diagnostics.error(fifo.location(), FifoMessage.FIFO_TYPES, fifo.name(), typed(first), typed(op));
                }
            }
        });
    }

    private static TileType.Element carried(Op transfer) {
        return (transfer.results().isEmpty() ? transfer.operand(0) : transfer.result()).element();
    }

    private static String typed(Op transfer) {
        boolean pushes = transfer.results().isEmpty();
        return (pushes ? "the push at " : "the pop at ") + transfer.location().place()
                + (pushes ? " gives " : " takes ") + carried(transfer).scalar() + "s";
    }

    /** Reports the first thing that is wrong with a FIFO's ends. */
    private static void checkEnds(FifoDeclaration fifo, List<FifoUse> uses, Diagnostics diagnostics) {
        Location at = fifo.location();
        for (FifoUse use : uses) {
            if (use.stage() == null) {
                diagnostics.error(
                        at,
                        FifoMessage.FIFO_OUTSIDE_STAGE,
                        fifo.name(),
                        named(use, use.location().seenFrom(at)));
                return;
            }
            if (fifo.layout() == FifoDeclaration.Layout.FAN_OUT
                    && use.pushes() != use.end().isWhole()) {
                String how = use.pushes() ? ", to a lane" : ", from the whole";
                diagnostics.error(at, FifoMessage.FAN_OUT_USE, fifo.name(), named(use, use.location()) + how);
                return;
            }
        }
        Set<Op> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<String> launches = FifoUse.stages(uses).stream()
                .map(FifoUse.Stage::concurrently)
                .filter(seen::add)
                .map(launch -> launch.location().seenFrom(at).place())
                .toList();
        if (launches.size() > 1) {
            diagnostics.error(at, FifoMessage.FIFO_REUSED, fifo.name(), String.join(" and ", launches));
        } else {
            checkLanes(fifo, uses, diagnostics);
        }
    }

    private static void checkLanes(FifoDeclaration fifo, List<FifoUse> uses, Diagnostics diagnostics) {
        // A stage on the wrong lane leaves one end with two stages and another with none; the first says more.
        for (boolean shared : List.of(true, false)) {
            for (FifoEnd lane : FifoUse.distinctLanes(fifo, uses)) {
                for (boolean pushes : List.of(true, false)) {
                    List<FifoUse> here = FifoUse.atEnd(uses, lane, pushes);
                    List<FifoUse> opposite = FifoUse.atEnd(uses, lane, !pushes);
                    if (shared && FifoUse.stages(here).size() > 1) {
                        Message message = pushes ? FifoMessage.FIFO_TWO_PRODUCERS : FifoMessage.FIFO_TWO_CONSUMERS;
                        diagnostics.error(fifo.location(), message, lane, listed(here));
                        return;
                    }
                    if (!shared
                            && here.isEmpty()
                            && !isSwitchedOff(fifo, uses, pushes)
                            && FifoTraffic.mayHappen(opposite)) {
                        Message message = pushes ? FifoMessage.FIFO_NO_PRODUCER : FifoMessage.FIFO_NO_CONSUMER;
                        diagnostics.error(fifo.location(), message, lane, listed(opposite));
                        return;
                    }
                }
            }
        }
    }

    /** Whether a stage holds this end in code that constants rule out. Then only the counts can be wrong. */
    private static boolean isSwitchedOff(FifoDeclaration fifo, List<FifoUse> uses, boolean pushes) {
        return fifo.isWritten(pushes) && uses.stream().noneMatch(use -> use.pushes() == pushes);
    }

    /** Splits the uses within stages into groups that share no stage and no FIFO, and so cannot wait on each other. */
    private static List<List<FifoUse>> networks(List<FifoUse> uses) {
        List<FifoUse> left = new ArrayList<>(uses);
        left.removeIf(use -> use.stage() == null);
        List<List<FifoUse>> networks = new ArrayList<>();
        while (!left.isEmpty()) {
            Set<Object> joined = new HashSet<>(Set.of(left.getFirst().fifo()));
            for (int before = 0; joined.size() > before; ) {
                before = joined.size();
                for (FifoUse use : left) {
                    if (joined.contains(use.fifo()) || joined.contains(use.stage())) {
                        joined.add(use.fifo());
                        joined.add(Objects.requireNonNull(use.stage()));
                    }
                }
            }
            networks.add(
                    left.stream().filter(use -> joined.contains(use.fifo())).toList());
            left.removeIf(use -> joined.contains(use.fifo()));
        }
        return networks;
    }

    private static String named(FifoUse use, Location location) {
        return (use.pushes() ? "the push at " : "the pop at ") + location.place();
    }

    private static String listed(List<FifoUse> uses) {
        return uses.stream()
                .map(use -> use.stage()
                        + (use.pushes() ? " pushes at " : " pops at ")
                        + use.location().place())
                .distinct()
                .collect(Collectors.joining(" and "));
    }
}
