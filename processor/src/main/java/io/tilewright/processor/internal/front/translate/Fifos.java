package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.Stmt;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoEnd;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * FIFOs, which exist only at compile time. A {@code Fifo} evaluates to the constant index of an end, or to a branch's choice among such; any other value
 * means that an error was reported.
 */
final class Fifos {
    private static final List<Value> MISTAKEN = List.of(Value.undefined(Scalar.INT));

    private final Translation translation;
    private final List<FifoEnd> ends = new ArrayList<>();
    private final Map<FifoEnd, Value> indices = new HashMap<>();
    private final Set<Value> blamed = new HashSet<>();
    private final Map<Value, Set<Value>> choices = new HashMap<>();
    private final Map<Routine, Set<WrittenTransfers.Transfer>> writtenTransfers = new HashMap<>();

    /** The grid that each FIFO is made in. One that is absent is a parameter, judged where this kernel is inlined. */
    private final Map<FifoDeclaration, Integer> grids = new HashMap<>();

    Fifos(Translation translation) {
        this.translation = translation;
    }

    Value parameter(Location at) {
        return index(new FifoEnd(new FifoDeclaration(1, FifoDeclaration.Layout.PLAIN, 1, at), FifoEnd.WHOLE));
    }

    List<Value> declare(EvaluatedCall call) {
        Integer slots = constant(call, 0, "slot count", 1, Limits.FIFO_SLOTS, call.at());
        return slots == null ? MISTAKEN : made(new FifoDeclaration(slots, FifoDeclaration.Layout.PLAIN, 1, call.at()));
    }

    private List<Value> made(FifoDeclaration fifo) {
        grids.put(fifo, translation.launches.currentGrid());
        return List.of(index(new FifoEnd(fifo, FifoEnd.WHOLE)));
    }

    /** Names a FIFO after the first variable that holds the whole of it. */
    void name(Local local, List<Value> values) {
        FifoEnd end = local.type() == ApiType.FIFO ? end(values.getFirst()) : null;
        if (end != null && end.isWhole() && local.name() != null) {
            end.fifo().named(local.name());
        }
    }

    /** Notes the ends that a stage holds in its source, of which constants may leave fewer. */
    void markWritten(Stmt stage) {
        for (WrittenTransfers.Transfer transfer : WrittenTransfers.in(stage, writtenTransfers)) {
            List<Value> held = translation.flow.variables.get(transfer.fifo());
            if (held != null && transfer.fifo().type() == ApiType.FIFO) {
                options(held.getFirst()).stream()
                        .map(this::end)
                        .filter(Objects::nonNull)
                        .forEach(end -> end.fifo().markWritten(transfer.pushes()));
            }
        }
    }

    /** Notes what one arm of a branch leaves in a variable. */
    void mayBe(Value merged, Value option) {
        if (!merged.equals(option)) {
            choices.computeIfAbsent(merged, _ -> new LinkedHashSet<>()).addAll(options(option));
        }
    }

    private List<Value> options(Value fifo) {
        return List.copyOf(choices.getOrDefault(fifo, Set.of(fifo)));
    }

    void requireKnown(Value fifo, Location at) {
        if (fifo.isVariable() && !choices.containsKey(fifo) && blamed.add(fifo)) {
            translation.diagnostics.error(at, LanguageMessage.FIFO_CHOICE);
        }
    }

    List<Value> call(EvaluatedCall call) {
        return callOnOneOf(options(call.value(0)), call);
    }

    /** A call on a FIFO that a branch chose becomes a branch around a call on each. */
    private List<Value> callOnOneOf(List<Value> options, EvaluatedCall call) {
        if (options.size() == 1) {
            return callOn(options.getFirst(), call);
        }
        Local result = Local.hidden(null, call.type());
        translation.branches.branch(
                call.at(),
                translation.value(ScalarOp.EQ, Scalar.BOOLEAN, call.at(), call.value(0), options.getFirst()),
                () -> keep(result, callOn(options.getFirst(), call)),
                () -> keep(result, callOnOneOf(options.subList(1, options.size()), call)));
        return Objects.requireNonNull(translation.flow.variables.remove(result));
    }

    /** Takes the values first, since building them may replace the flow. */
    private void keep(Local local, List<Value> values) {
        translation.flow.assign(local, values);
    }

    private List<Value> callOn(Value fifo, EvaluatedCall call) {
        requireKnown(fifo, call.at());
        FifoEnd end = end(fifo);
        if (end == null) {
            return Translation.undefined(call.type());
        }
        return switch (call.name()) {
            case "push" -> transfer(call, FifoOp.Step.PUSH, end);
            case "pop", "popDoubles", "popInts" -> transfer(call, FifoOp.Step.POP, end);
            case "splitRows" -> divide(call, end, FifoDeclaration.Layout.ROWS);
            case "splitCols" -> divide(call, end, FifoDeclaration.Layout.COLS);
            case "fanOut" -> divide(call, end, FifoDeclaration.Layout.FAN_OUT);
            case "lane" -> lane(call, end);
            default -> throw call.unsupported();
        };
    }

    private List<Value> transfer(EvaluatedCall call, FifoOp.Step step, FifoEnd end) {
        FifoDeclaration fifo = end.fifo();
        Integer grid = grids.get(fifo);
        if (grid != null && grid != translation.launches.currentGrid()) {
            translation.diagnostics.error(fifo.location(), LanguageMessage.FIFO_OUTSIDE_GRID, fifo.name());
        }
        return call.emit(
                new FifoOp(step, end), call.flat().subList(1, call.flat().size()));
    }

    private List<Value> divide(EvaluatedCall call, FifoEnd end, FifoDeclaration.Layout layout) {
        FifoDeclaration plain = end.fifo();
        if (!grids.containsKey(plain)) {
            return List.of(parameter(call.at()));
        }
        if (plain.layout() != FifoDeclaration.Layout.PLAIN) {
            String fault = "FIFO " + end + " cannot be split again";
            return misused(call, end, fault, "write fifo(slots)." + call.name() + "(n) for a new one");
        }
        Integer lanes = constant(call, 1, "lane count", 1, Limits.FIFO_LANES, call.at());
        return lanes == null ? MISTAKEN : made(new FifoDeclaration(plain.slots(), layout, lanes, plain.location()));
    }

    private List<Value> lane(EvaluatedCall call, FifoEnd end) {
        FifoDeclaration fifo = end.fifo();
        if (!grids.containsKey(fifo)) {
            return List.of(parameter(call.at()));
        }
        if (fifo.layout() == FifoDeclaration.Layout.PLAIN || !end.isWhole()) {
            return misused(
                    call,
                    end,
                    "FIFO " + end + " has no lanes",
                    "take lanes of what splitRows, splitCols or fanOut returns");
        }
        Integer lane =
                constant(call, 1, "lane index", 0, fifo.lanes() - 1, call.at().seenFrom(fifo.location()));
        return lane == null ? MISTAKEN : List.of(index(new FifoEnd(fifo, lane)));
    }

    private List<Value> misused(EvaluatedCall call, FifoEnd end, String fault, String advice) {
        translation.diagnostics.error(
                call.at().seenFrom(end.fifo().location()), LanguageMessage.FIFO_LANES, fault, advice);
        return MISTAKEN;
    }

    private @Nullable Integer constant(
            EvaluatedCall call, int argument, String what, int least, int most, Location outOfRange) {
        if (!(call.value(argument).constant() instanceof Integer number)) {
            translation.diagnostics.error(call.at(), LanguageMessage.FIFO_CONSTANT, what);
            return null;
        }
        if (number < least || number > most) {
            translation.diagnostics.error(outOfRange, LanguageMessage.FIFO_RANGE, what, number, least, most);
            return null;
        }
        return number;
    }

    private Value index(FifoEnd end) {
        return indices.computeIfAbsent(end, _ -> {
            ends.add(end);
            return Value.of(ends.size() - 1);
        });
    }

    private @Nullable FifoEnd end(Value fifo) {
        return fifo.constant() instanceof Integer index ? ends.get(index) : null;
    }
}
