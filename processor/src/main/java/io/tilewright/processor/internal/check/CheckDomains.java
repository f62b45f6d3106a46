package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.diagnostics.RankMessage;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.ranks.Reshard;
import io.tilewright.processor.internal.ir.ranks.SignalOp;
import io.tilewright.processor.internal.ir.ranks.WindowAllReduce;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Finds the communicator of each window and signal, and reports what cannot work on it: a signal that is foreign or too
 * small, a root or peer that does not exist, a reshard to partial, and a wait on another rank in a block or a stage.
 * What comes from parameters is checked at run time.
 *
 * <p>Needs simplified IR whose collectives are not yet lowered. Leaves the IR as it is.
 */
public final class CheckDomains {
    /** The value of {@code Communicator.NONE}. */
    private static final int NO_PEER = -1;

    private final Kernel kernel;
    private final Diagnostics diagnostics;
    private final Map<Value, Op> definitions;
    /** The communicators that this kernel has made so far, in order. */
    private final List<Value> made = new ArrayList<>();

    private CheckDomains(Kernel kernel, Diagnostics diagnostics) {
        this.kernel = kernel;
        this.diagnostics = diagnostics;
        this.definitions = kernel.body().definitions();
    }

    public static void run(Kernel kernel, Diagnostics diagnostics) {
        new CheckDomains(kernel, diagnostics).region(kernel.body(), null);
    }

    /** {@code task} is the innermost grid or stage around the region. */
    private void region(Region region, @Nullable Op task) {
        for (Op op : region.ops()) {
            if (task != null && RankCalls.waits(op)) {
                Message message =
                        task.is(Control.GRID) ? RankMessage.RANK_WAIT_IN_BLOCK : RankMessage.RANK_WAIT_IN_STAGE;
                diagnostics.error(op.location().seenFrom(task.location()), message, RankCalls.name(op));
            } else {
                check(op);
                op.regions().forEach(inner -> region(inner, op.is(Control.GRID) || op.is(Control.STAGE) ? op : task));
            }
        }
    }

    private void check(Op op) {
        if (RankCalls.groups(op)) {
            made.add(op.result());
        }
        if (op.kind() instanceof Reshard reshard && reshard.to() == Reshard.Placement.PARTIAL) {
            diagnostics.error(op.location(), RankMessage.RESHARD_TO_PARTIAL);
        } else if (op.kind() instanceof WindowAllReduce) {
            if (!reportForeignSignal(op, op.operand(0), op.operand(1))) {
                checkSignalSize(op, op.operand(1));
            }
        } else if (op.is(SignalOp.POST) || op.is(SignalOp.AWAIT) || op.is(SignalOp.TAKE)) {
            checkSlot(op, op.operand(op.is(SignalOp.POST) ? 2 : 1));
        }
        RankCalls.positions(op).forEach(position -> checkPosition(op, position));
    }

    /** A communicator made here differs from all that existed before; two parameters may be one. */
    private boolean reportForeignSignal(Op op, Value window, Value signal) {
        List<Value> both = List.of(domain(window), domain(signal));
        Value newer = Collections.max(both, Comparator.comparingInt(made::indexOf));
        if (both.getFirst().equals(both.getLast())
                || !made.contains(newer)
                || !both.stream()
                        .allMatch(value ->
                                made.contains(value) || kernel.body().params().contains(value))) {
            return false;
        }
        String place = Objects.requireNonNull(definitions.get(newer)).location().place();
        diagnostics.error(blame(op, window, signal, newer), RankMessage.FOREIGN_SIGNAL, place);
        return true;
    }

    private void checkSignalSize(Op op, Value signal) {
        Op creation = definedBy(signal, SignalOp.CREATE);
        if (creation == null) {
            return;
        }
        Value communicator = domain(signal);
        Value slots = creation.operand(1);
        OptionalInt size = size(communicator);
        String place = creation.location().place();
        if (slots.constant() instanceof Integer count && size.isPresent() && count < size.getAsInt()) {
            if (isReached(op, communicator)) {
                String has = count + " for " + size.getAsInt() + " ranks";
                diagnostics.error(blame(op, signal, communicator), RankMessage.SMALL_SIGNAL, place, has);
            }
        } else if (isBelowSize(slots, communicator)) {
            diagnostics.error(blame(op, signal), RankMessage.SMALL_SIGNAL, place, "fewer than size()");
        }
    }

    /** Whether this is the communicator's {@code size() - c}, for a positive constant. */
    private boolean isBelowSize(Value slots, Value communicator) {
        Op difference = definedBy(slots, ScalarOp.SUB);
        if (difference == null || !(difference.operand(1).constant() instanceof Integer less) || less <= 0) {
            return false;
        }
        Op query = definitions.get(difference.operand(0));
        return query != null
                && RankCalls.asksSize(query)
                && domain(query.operand(0)).equals(communicator);
    }

    private void checkSlot(Op op, Value slot) {
        Value signal = op.operand(0);
        Op creation = definedBy(signal, SignalOp.CREATE);
        if (creation != null
                && creation.operand(1).constant() instanceof Integer slots
                && slot.constant() instanceof Integer index
                && (index < 0 || index >= slots)
                && isReached(op, domain(signal))) {
            String place = creation.location().place();
            diagnostics.error(
                    blame(op, signal), RankMessage.SLOT_OUT_OF_RANGE, RankCalls.name(op), index, place, slots);
        }
    }

    private void checkPosition(Op op, Value position) {
        if (!(position.constant() instanceof Integer rank)) {
            return;
        }
        Value communicator = domain(op.operand(0));
        OptionalInt size = size(communicator);
        if (rank < (RankCalls.needsAllRanks(op) ? 0 : NO_PEER)) {
            diagnostics.error(
                    op.location(), RankMessage.RANK_OUT_OF_RANGE, RankCalls.name(op), rank, "none is negative");
        } else if (size.isPresent() && rank >= size.getAsInt() && isReached(op, communicator)) {
            Location at = blame(op, op.operand(0), communicator);
            String has = "the team has " + size.getAsInt();
            diagnostics.error(at, RankMessage.RANK_OUT_OF_RANGE, RankCalls.name(op), rank, has);
        }
    }

    /** False if a test of a team's size or of a rank in it may keep every member from the operation. */
    private boolean isReached(Op op, Value communicator) {
        OptionalInt size = size(communicator);
        return size.isEmpty()
                || RankRun.ofAll(kernel, communicator, size.getAsInt()).stream()
                        .anyMatch(run -> run.count(op).most() > 0);
    }

    /** The communicator that made a window or a signal; where that is unknown, the value stands for it. */
    private Value domain(Value value) {
        Op definition = definitions.get(value);
        return definition != null && RankCalls.creates(definition) ? definition.operand(0) : value;
    }

    private OptionalInt size(Value communicator) {
        Op team = definedBy(communicator, Collective.TEAM);
        return team == null
                ? OptionalInt.empty()
                : OptionalInt.of(team.operands().size() - 1);
    }

    private @Nullable Op definedBy(Value value, Operation kind) {
        Op definition = definitions.get(value);
        return definition != null && definition.is(kind) ? definition : null;
    }

    /** The operation, or the call that leads to it from the innermost method that also leads to all the causes. */
    private Location blame(Op op, Value... causes) {
        Location at = op.location();
        for (Value cause : causes) {
            Op definition = definitions.get(cause);
            Location origin = definition == null ? kernel.location() : definition.location();
            while (at.caller() != null && !isWithinCall(origin, at.caller())) {
                at = at.caller();
            }
        }
        return at;
    }

    @SuppressWarnings("ReferenceEquality") // An inlined call is known by identity.
    private static boolean isWithinCall(Location location, Location call) {
        Location caller = location.caller();
        return caller != null && (caller == call || isWithinCall(caller, call));
    }
}
