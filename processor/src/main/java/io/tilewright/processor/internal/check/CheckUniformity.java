package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.RankMessage;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reports a collective that only some ranks of its communicator reach. Depending on the rank is not enough: the check
 * plays each rank of an imagined communicator, and needs two members of which one can make a call more often than the
 * other ever does, with no like call elsewhere to make up for it. A call that suits another size is let through. The rest is left to the run-time check.
 *
 * <p>Needs simplified IR whose collectives are not yet lowered. Leaves the IR as it is.
 */
public final class CheckUniformity {
    /** The size imagined for a communicator, unless the kernel's teams or its calls of require ask for another. */
    private static final int USUAL_SIZE = 8;

    private static final int LARGEST_SIZE = 64;

    /** A call, with the branches and loops around it that the rank may steer, from the outermost in. */
    private record Guarded(Op call, List<Op> guards) {}

    /** Two members of which one makes a call more often than the other. */
    private record Divergence(Guarded site, RankRun ahead, RankRun behind) {}

    private final Kernel kernel;
    private final Diagnostics diagnostics;
    private final RankDependence dependence;
    private final List<Guarded> guarded = new ArrayList<>();
    private final Set<Op> blamed = Collections.newSetFromMap(new IdentityHashMap<>());

    private CheckUniformity(Kernel kernel, Diagnostics diagnostics) {
        this.kernel = kernel;
        this.diagnostics = diagnostics;
        this.dependence = new RankDependence(kernel.body());
    }

    public static void run(Kernel kernel, Diagnostics diagnostics) {
        if (kernel.body().contains(RankCalls::needsAllRanks)) {
            new CheckUniformity(kernel, diagnostics).check();
        }
    }

    private void check() {
        collect(kernel.body(), List.of());
        if (guarded.isEmpty()) {
            return;
        }
        for (Value param : kernel.body().params()) {
            if (param.type() == Handle.COMMUNICATOR || param.type() == Handle.WINDOW) {
                checkUnknownSize(param);
            }
        }
        kernel.body().walk(op -> {
            if (op.is(Collective.SPLIT)) {
                checkUnknownSize(op.result());
            } else if (op.is(Collective.TEAM) && op.operands().size() - 1 <= LARGEST_SIZE) {
                divergences(RankRun.ofAll(kernel, op.result(), op.operands().size() - 1))
                        .forEach(this::report);
            }
        });
    }

    /** Blocks and stages are left out: no collective is allowed there, and the domain check says so. */
    private void collect(Region region, List<Op> guards) {
        for (Op op : region.ops()) {
            if (!guards.isEmpty() && (RankCalls.needsAllRanks(op) || op.kind() instanceof KernelCall)) {
                guarded.add(new Guarded(op, guards));
            }
            if (op.is(Control.IF) || LoopOp.is(op)) {
                List<Op> inner = dependence.steers(op)
                        ? Stream.concat(guards.stream(), Stream.of(op)).toList()
                        : guards;
                op.regions().forEach(body -> collect(body, inner));
            }
        }
    }

    private List<RankRun> playUsualSize(Value communicator) {
        IntStream smaller = IntStream.iterate(USUAL_SIZE, size -> size >= 2, size -> size - 1);
        IntStream larger = IntStream.iterate(2 * USUAL_SIZE, size -> size <= LARGEST_SIZE, size -> 2 * size);
        return IntStream.concat(smaller, larger)
                .mapToObj(size -> RankRun.ofAll(kernel, communicator, size))
                .filter(runs -> !runs.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private void checkUnknownSize(Value communicator) {
        List<Divergence> suspects = new ArrayList<>(divergences(playUsualSize(communicator)));
        for (int size = 2; size <= LARGEST_SIZE && !suspects.isEmpty(); size += size < 2 * USUAL_SIZE ? 1 : size) {
            List<RankRun> runs = RankRun.ofAll(kernel, communicator, size);
            suspects.removeIf(suspect -> suitsSize(suspect.site(), runs));
        }
        suspects.forEach(this::report);
    }

    /**
     * Whether a call is right for this many ranks although its guards tell them apart. A size at which all take the same
     * way proves nothing: any test of the rank has one, if only 1.
     */
    private boolean suitsSize(Guarded site, List<RankRun> runs) {
        Map<RankRun.Group, List<RankRun>> groups = members(runs);
        return divergence(site, groups).isEmpty()
                && groups.entrySet().stream().anyMatch(group -> tellsApart(site, group.getKey(), group.getValue()));
    }

    private boolean tellsApart(Guarded site, RankRun.Group group, List<RankRun> members) {
        return members.stream().anyMatch(run -> run.count(site.call(), group).most() > 0)
                && site.guards().stream().anyMatch(guard -> tellsApart(guard, members));
    }

    /** A loop over each rank's own blocks counts them from 0, so its operands hide that the blocks differ. */
    private boolean tellsApart(Op guard, List<RankRun> members) {
        return dependence.bounds(guard)
                || members.stream().map(run -> run.steering(guard)).distinct().count() > 1;
    }

    private static Map<RankRun.Group, List<RankRun>> members(List<RankRun> runs) {
        Map<RankRun.Group, List<RankRun>> members = new LinkedHashMap<>();
        for (RankRun run : runs) {
            run.groups()
                    .forEach(group -> members.computeIfAbsent(group, _ -> new ArrayList<>())
                            .add(run));
        }
        return members;
    }

    private List<Divergence> divergences(List<RankRun> runs) {
        Map<RankRun.Group, List<RankRun>> groups = members(runs);
        return guarded.stream()
                .filter(site -> RankCalls.needsAllRanks(site.call()))
                .flatMap(site -> divergence(site, groups).stream())
                .toList();
    }

    private Optional<Divergence> divergence(Guarded site, Map<RankRun.Group, List<RankRun>> groups) {
        for (Map.Entry<RankRun.Group, List<RankRun>> entry : groups.entrySet()) {
            RankRun.Group group = entry.getKey();
            for (RankRun ahead : entry.getValue()) {
                for (RankRun behind : entry.getValue()) {
                    if (ahead.count(site.call(), group).exceeds(behind.count(site.call(), group))
                            && !mayCatchUp(site, group, ahead, behind)) {
                        return Optional.of(new Divergence(site, ahead, behind));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Whether other calls of the same method, such as one in the other branch, may even out the two ranks. */
    private boolean mayCatchUp(Guarded site, RankRun.Group group, RankRun ahead, RankRun behind) {
        long leastAhead = 0;
        long mostBehind = 0;
        boolean gains = false;
        for (Guarded other : guarded) {
            Op call = other.call();
            if (call.kind() instanceof KernelCall || RankCalls.name(call).equals(RankCalls.name(site.call()))) {
                long least = ahead.count(call, group).least();
                long most =
                        behind.count(call, group).plus(behind.count(call, null)).most();
                leastAhead += least;
                mostBehind += call.kind() instanceof KernelCall && most > 0 ? RankRun.Count.UNBOUNDED : most;
                gains |= !isSame(other, site) && most > least;
            }
        }
        return gains && mostBehind >= leastAhead;
    }

    @SuppressWarnings("ReferenceEquality") // Two calls may be alike in all but their place in the kernel.
    private static boolean isSame(Guarded one, Guarded other) {
        return one == other;
    }

    private void report(Divergence divergence) {
        Guarded site = divergence.site();
        Op parting = site.guards().getFirst();
        for (Op guard : site.guards()) {
            if (!divergence.ahead().count(guard).equals(divergence.behind().count(guard))) {
                break;
            }
            parting = guard;
        }
        if (site.guards().stream().noneMatch(blamed::contains)) {
            blamed.add(parting);
            diagnostics.error(
                    site.call().location().seenFrom(parting.location()),
                    RankMessage.DIVERGENT_COLLECTIVE,
                    RankCalls.name(site.call()),
                    parting.is(Control.IF) ? "branch" : "loop",
                    parting.location().place());
        }
    }
}
