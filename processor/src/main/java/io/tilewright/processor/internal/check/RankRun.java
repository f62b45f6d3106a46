package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.ranks.CommunicatorQuery;
import io.tilewright.processor.internal.ir.scalar.Folding;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one rank of an imagined communicator does in a kernel, as far as its rank, the size and constants decide. The
 * teams and splits of that communicator are followed; all other communicators are unknown.
 */
final class RankRun implements Interpreter.Observer {
    /**
     * The least and the most times that something runs.
     *
     * @param followed the most times within the iterations that were followed one by one
     */
    record Count(long least, long followed, long most) {
        static final long UNBOUNDED = Integer.MAX_VALUE;
        static final Count NEVER = new Count(0, 0, 0);

        static Count of(Interpreter.Reach reach) {
            return switch (reach) {
                case ONCE -> new Count(1, 1, 1);
                case AT_MOST_ONCE -> new Count(0, 1, 1);
                case ANY_NUMBER -> new Count(0, 0, UNBOUNDED);
            };
        }

        Count plus(Count other) {
            return new Count(least + other.least, followed + other.followed, Math.min(UNBOUNDED, most + other.most));
        }

        /** Whether this outruns the other. A count that is merely unknown may well equal a known one, and does not. */
        boolean exceeds(Count other) {
            if (other.most == 0) {
                return most > 0;
            }
            return least > other.most || (other.least == 0 && followed > other.most);
        }
    }

    /**
     * A communicator, equal on all the ranks that share it.
     *
     * @param value the variable that holds it
     * @param choice a team's ranks or a split's colour
     */
    record Group(Value value, @Nullable Group parent, List<Value> choice) {}

    /** Longer loops count as loops of unknown length. */
    private static final int LONGEST_LOOP = 80;

    private final Kernel kernel;
    private final Group root;
    private final int size;
    private final Set<Value> rankValues = new HashSet<>();
    private final Map<Group, Integer> positions = new HashMap<>();
    private final Set<Group> joined = new LinkedHashSet<>();
    private final IdentityHashMap<Op, Map<Optional<Group>, Count>> counts = new IdentityHashMap<>();
    private final IdentityHashMap<Op, List<List<Value>>> steering = new IdentityHashMap<>();
    private boolean impossible;
    private boolean assumedParameter;

    private RankRun(Kernel kernel, Value communicator, int rank, int size) {
        this.kernel = kernel;
        this.root = new Group(communicator, null, List.of());
        this.size = size;
        positions.put(root, rank);
        joined.add(root);
    }

    /**
     * The run of each rank, or none if the kernel rules out that size or is too long to follow.
     *
     * @param communicator a parameter, which may also be a window or a signal, or the result of a team or a split
     */
    static List<RankRun> ofAll(Kernel kernel, Value communicator, int size) {
        List<RankRun> runs = new ArrayList<>();
        for (int rank = 0; rank < size; rank++) {
            RankRun run = new RankRun(kernel, communicator, rank, size);
            Interpreter interpreter = new Interpreter(run, LONGEST_LOOP);
            interpreter.assume(communicator, Value.constant(communicator.type(), run.root));
            if (!interpreter.run(kernel.body()) || run.impossible) {
                return List.of();
            }
            runs.add(run);
        }
        return runs;
    }

    /** The communicators that this rank is known to belong to, and whose calls the run can judge. */
    Set<Group> groups() {
        return assumedParameter ? Set.of(root) : joined;
    }

    /** How often it reaches a branch, a loop or a call that involves other ranks. */
    Count count(Op op) {
        return counts.getOrDefault(op, Map.of()).values().stream().reduce(Count.NEVER, Count::plus);
    }

    /** How often it makes a call on this group or, given null, on communicators that are unknown. */
    Count count(Op op, @Nullable Group group) {
        return counts.getOrDefault(op, Map.of()).getOrDefault(Optional.ofNullable(group), Count.NEVER);
    }

    /** What is known of the operands of a branch or a loop, each time that it is reached. */
    List<List<Value>> steering(Op guard) {
        return steering.getOrDefault(guard, List.of());
    }

    @Override
    public boolean watches(Op op) {
        return op.kind() instanceof CommunicatorQuery
                || op.kind() instanceof KernelCall
                || RankCalls.asksRank(op)
                || RankCalls.asksSize(op)
                || RankCalls.method(op) != null
                || (op.kind() instanceof Control && op.contains(RankCalls::needsAllRanks))
                || comparesRankWithParameter(op);
    }

    @Override
    public @Nullable Value visit(Op op, List<Value> operands, Interpreter.Reach reach) {
        if (comparesRankWithParameter(op)) {
            // Such a parameter names one rank, as a root does. Which one matters only to teams and splits.
            assumedParameter = true;
            List<Value> bothKnown = operands.stream()
                    .map(value -> value.isVariable() ? Value.ZERO : value)
                    .toList();
            boolean rankKnown = operands.stream().anyMatch(value -> !value.isVariable());
            return rankKnown ? Folding.fold(op.kind(), Scalar.BOOLEAN, bothKnown) : null;
        }
        if (op.kind() instanceof Control) {
            steering.computeIfAbsent(op, _ -> new ArrayList<>()).add(operands);
        }
        boolean onGroup = !operands.isEmpty() && !(op.kind() instanceof KernelCall);
        Group group = onGroup && operands.getFirst().constant() instanceof Group known ? known : null;
        counts.computeIfAbsent(op, _ -> new HashMap<>())
                .merge(Optional.ofNullable(group), Count.of(reach), Count::plus);
        if (RankCalls.groups(op) && op.result().equals(root.value())) {
            return Value.constant(Handle.COMMUNICATOR, root);
        }
        return group == null ? null : result(op, group, operands.subList(1, operands.size()));
    }

    private boolean comparesRankWithParameter(Op op) {
        return (op.is(ScalarOp.EQ) || op.is(ScalarOp.NE))
                && op.operands().stream().anyMatch(rankValues::contains)
                && op.operands().stream().anyMatch(kernel.body().params()::contains);
    }

    private @Nullable Value result(Op op, Group group, List<Value> arguments) {
        Integer position = positions.get(group);
        if (RankCalls.asksRank(op)) {
            if (group.equals(root)) {
                rankValues.add(op.result());
            }
            return position == null || position < 0 ? null : Value.of(position);
        }
        if (RankCalls.asksSize(op)) {
            return position == null
                    ? null
                    : Value.of(group.equals(root) ? size : group.choice().size());
        }
        if (op.is(CommunicatorQuery.IS_MEMBER)) {
            return Value.of(joined.contains(group));
        }
        if (RankCalls.creates(op)) {
            return Value.constant(op.result().type(), group);
        }
        return RankCalls.groups(op) && joined.contains(group) ? subgroup(op, group, arguments) : null;
    }

    private @Nullable Value subgroup(Op op, Group parent, List<Value> arguments) {
        List<Value> choice = op.is(Collective.TEAM) ? arguments : arguments.subList(0, 1);
        Integer position = positions.get(parent);
        if (choice.stream().anyMatch(value -> value.constant() == null)
                || (op.is(Collective.TEAM) && position == null)) {
            return null;
        }
        Group group = new Group(op.result(), parent, choice);
        if (op.is(Collective.TEAM) && position != null) {
            impossible |= choice.stream().anyMatch(rank -> rank.constant() instanceof Integer named && named >= size);
            positions.put(group, choice.indexOf(Value.of(position)));
        }
        if (positions.getOrDefault(group, 0) >= 0) {
            joined.add(group);
        }
        return Value.constant(Handle.COMMUNICATOR, group);
    }
}
