package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Label;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.EnumType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds both ways of a branch, and merges what they leave in the variables and the flags of jumps. */
final class Branches {
    /** Up to this many scalar operations that cannot fail are cheaper to run always than to branch around. */
    private static final int MAX_SPECULATED = 4;

    private record Arm(List<Op> ops, Flow flow) {}

    private final Translation translation;
    private final Map<Value, Value> negations = new HashMap<>();
    private @Nullable Location latest;

    Branches(Translation translation) {
        this.translation = translation;
    }

    void branch(Location at, Value condition, Runnable yes, Runnable no) {
        if (condition.constant() instanceof Boolean known) {
            (known ? yes : no).run();
        } else {
            Flow before = translation.flow;
            Arm first = arm(at, before.copy(), yes);
            Arm second = arm(at, before, no);
            translation.flow = new Merge(at, condition, first, second).merge();
        }
        ended(at);
    }

    /** Notes the branch or loop that any jump under way comes out of. */
    void ended(Location at) {
        latest = at;
    }

    /** Builds code for the paths that have not jumped. */
    void unlessJumped(Runnable code) {
        if (!translation.flow.running) {
            return;
        }
        if (translation.flow.jumps.isEmpty()) {
            code.run();
            return;
        }
        Location at = Objects.requireNonNull(latest);
        Runnable unjumped = () -> {
            translation.flow.resume();
            code.run();
        };
        branch(at, notJumped(at), unjumped, () -> translation.flow.stop());
    }

    /** The boolean that says that no jump is under way. */
    Value notJumped(Location at) {
        if (!translation.flow.running) {
            return Value.FALSE;
        }
        Value jumped = Value.FALSE;
        for (Value flag : translation.flow.jumps.values()) {
            jumped = translation.value(ScalarOp.OR, Scalar.BOOLEAN, at, jumped, flag);
        }
        return not(jumped, at);
    }

    private Value not(Value value, Location at) {
        Value original = negations.get(value);
        if (original != null) {
            return original;
        }
        Value negation = translation.value(ScalarOp.NOT, Scalar.BOOLEAN, at, value);
        negations.put(negation, value);
        return negation;
    }

    private Arm arm(Location at, Flow flow, Runnable code) {
        translation.flow = flow;
        List<Op> ops = translation.region(at, code);
        return new Arm(ops, translation.flow);
    }

    private static boolean isSpeculable(Op op) {
        return op.kind() instanceof ScalarOp scalar && scalar.effects().isEmpty();
    }

    /** The joining of two arms. */
    private final class Merge {
        private final Location at;
        private final Value condition;
        private final Arm yes;
        private final Arm no;
        private final boolean keepsOps;
        private final Set<Value> inner = new HashSet<>();
        private final Map<List<Value>, Value> results = new LinkedHashMap<>();

        Merge(Location at, Value condition, Arm yes, Arm no) {
            this.at = at;
            this.condition = condition;
            this.yes = yes;
            this.no = no;
            List<Op> ops = Stream.concat(yes.ops.stream(), no.ops.stream()).toList();
            keepsOps = ops.size() > MAX_SPECULATED || !ops.stream().allMatch(Branches::isSpeculable);
            if (keepsOps) {
                ops.forEach(op -> inner.addAll(op.results()));
            } else {
                translation.hoist(ops);
            }
        }

        Flow merge() {
            Flow merged = new Flow();
            merged.running = yes.flow.running || no.flow.running;
            for (Local local : keys(yes.flow.variables, no.flow.variables)) {
                merged.variables.put(
                        local, variable(local, yes.flow.variables.get(local), no.flow.variables.get(local)));
            }
            for (Label label : keys(yes.flow.jumps, no.flow.jumps)) {
                Value first = yes.flow.jumps.getOrDefault(label, Value.FALSE);
                Value second = no.flow.jumps.getOrDefault(label, Value.FALSE);
                boolean outside = !inner.contains(first) && !inner.contains(second);
                merged.jumps.put(
                        label,
                        outside ? select(first, second) : result(first, second).named(label.flagName()));
            }
            if (keepsOps || !results.isEmpty()) {
                List<Region> regions = List.of(region(yes, 0), region(no, 1));
                translation.add(new Op(Control.IF, List.of(condition), List.copyOf(results.values()), regions, at));
            }
            return merged;
        }

        private static <K> Set<K> keys(Map<K, ?> first, Map<K, ?> second) {
            Set<K> keys = new LinkedHashSet<>(first.keySet());
            keys.addAll(second.keySet());
            return keys;
        }

        private Region region(Arm arm, int side) {
            List<Value> yields =
                    results.keySet().stream().map(pair -> pair.get(side)).toList();
            return new Region(List.of(), keepsOps ? arm.ops : List.of(), yields);
        }

        private List<Value> variable(Local local, @Nullable List<Value> first, @Nullable List<Value> second) {
            if (first != null && first.equals(second)) {
                return first;
            }
            List<Value> merged = new ArrayList<>();
            for (int i = 0; i < Objects.requireNonNullElse(first, second).size(); i++) {
                merged.add(
                        first == null || second == null
                                ? fromOneArm(
                                        Objects.requireNonNullElse(first, second)
                                                .get(i),
                                        second == null)
                                : fromBothArms(first.get(i), second.get(i)));
            }
            if (local.type() == ApiType.FIFO) {
                Stream.of(first, second)
                        .filter(Objects::nonNull)
                        .forEach(option -> translation.fifos.mayBe(merged.getFirst(), option.getFirst()));
            }
            return ValueNames.name(local, merged);
        }

        private Value fromOneArm(Value value, boolean inFirst) {
            if (!inner.contains(value)) {
                return value;
            }
            Value unread = Value.undefined(value.type());
            return (inFirst ? result(value, unread) : result(unread, value)).named(value.name());
        }

        private Value fromBothArms(Value first, Value second) {
            if (first.equals(second)) {
                return first;
            }
            Type type = first.type();
            boolean selectable = type instanceof Scalar
                    || type instanceof EnumType
                    || type == Handle.DTYPE
                    || type == Handle.REDUCE_OP
                    || type == Handle.TRANSFER;
            return selectable && !keepsOps ? select(first, second) : result(first, second);
        }

        private Value result(Value first, Value second) {
            Type type = first.type() instanceof TileType tile ? TileType.unknown(tile.element()) : first.type();
            return results.computeIfAbsent(List.of(first, second), _ -> Value.variable(type));
        }

        private Value select(Value first, Value second) {
            if (first.equals(Value.FALSE) && second.equals(Value.TRUE)) {
                return not(condition, at);
            }
            if (first.equals(Value.TRUE)) {
                return translation.value(ScalarOp.OR, Scalar.BOOLEAN, at, condition, second);
            }
            if (second.equals(Value.FALSE)) {
                return translation.value(ScalarOp.AND, Scalar.BOOLEAN, at, condition, first);
            }
            return translation.value(ScalarOp.SELECT, first.type(), at, condition, first, second);
        }
    }
}
