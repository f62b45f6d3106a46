package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.Stmt;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds loops, which carry the variables that they assign and the flags of jumps that pass beyond them. */
final class Iterations {
    private final Translation translation;

    Iterations(Translation translation) {
        this.translation = translation;
    }

    void build(Stmt.Count loop) {
        Value start = translation.expressions.single(loop.start());
        Value end = translation.expressions.single(loop.end());
        Value index = Value.variable(Scalar.INT);
        counted(loop.repeat(), start, end, index, () -> translation.flow.assign(loop.index(), List.of(index)));
    }

    void build(Stmt.ForEach loop) {
        List<Value> source = translation.expressions.evaluate(loop.source());
        Location at = translation.inliner.locate(loop.repeat().at());
        if (loop.source().type() == ApiType.BLOCKS) {
            Blocks blocks = Blocks.of(source);
            Value index = Blocks.indexFor(loop.element());
            Runnable prologue = () -> translation.flow.assign(loop.element(), blocks.block(index, at, translation));
            counted(loop.repeat(), Value.ZERO, blocks.count(), index, prologue);
        } else {
            List<Value> shard = Translation.variables(ApiType.SHARD);
            loop(Control.STREAM, loop.repeat(), source, shard, () -> {
                translation.flow.assign(loop.element(), shard);
                translation.statements.build(loop.repeat().body());
                return List.of();
            });
        }
        translation.flow.variables.remove(loop.element());
    }

    private void counted(Stmt.Repeat repeat, Value start, Value end, Value index, Runnable prologue) {
        loop(Control.FOR, repeat, List.of(start, end), List.of(index), () -> {
            prologue.run();
            translation.statements.build(repeat.body());
            return List.of(translation.branches.notJumped(translation.inliner.locate(repeat.at())));
        });
    }

    void build(Stmt.While loop) {
        Value enter = loop.testsFirst() ? translation.expressions.single(loop.condition()) : Value.TRUE;
        if (enter.equals(Value.FALSE)) {
            return;
        }
        Local again = Local.hidden(null, Primitive.BOOLEAN);
        List<Value> tests = new ArrayList<>(List.of(enter));
        boolean breaks = loop(Control.WHILE, loop.repeat(), List.of(enter), List.of(), () -> {
            translation.statements.build(loop.repeat().body());
            translation.flow.assign(again, List.of(Value.FALSE));
            translation.branches.unlessJumped(() -> {
                translation.statements.build(loop.update());
                tests.add(translation.expressions.single(loop.condition()));
                translation.flow.assign(again, List.of(tests.getLast()));
            });
            return Objects.requireNonNull(translation.flow.variables.remove(again));
        });
        if (!breaks && tests.stream().allMatch(Value.TRUE::equals)) {
            translation.flow.stop();
        }
    }

    /**
     * Adds a loop, and returns whether it has a break.
     *
     * @param body builds the body and returns the loop's own yields
     */
    private boolean loop(
            Control kind, Stmt.Repeat repeat, List<Value> operands, List<Value> params, Supplier<List<Value>> body) {
        Location at = translation.inliner.locate(repeat.at());
        Flow outer = translation.flow;
        Flow start = outer.copy();
        for (Local local : repeat.assigned()) {
            List<Value> initial = outer.variables.get(local);
            if (initial != null) {
                start.assign(local, paramsFor(local, initial));
            }
        }
        translation.flow = start.copy();
        List<Value> yields = new ArrayList<>();
        List<Op> ops = translation.region(at, () -> yields.addAll(body.get()));
        Flow end = translation.flow;
        translation.flow = outer;

        Set<Local> changed = new LinkedHashSet<>(repeat.assigned());
        // The result of a switch around the loop has a variable only while it is built.
        end.variables.keySet().stream()
                .filter(local -> local.isHidden() && !outer.variables.containsKey(local))
                .forEach(changed::add);
        List<LoopOp.Carried> carried = new ArrayList<>();
        for (Local local : changed) {
            List<Value> last = end.variables.get(local);
            if (outer.variables.containsKey(local)) {
                outer.assign(
                        local,
                        carryThrough(local, Objects.requireNonNull(start.variables.get(local)), last, carried, at));
            } else if (last != null) {
                outer.assign(local, carryOut(local, last, carried));
            }
        }
        boolean breaks = end.jumps.remove(repeat.exit()) != null;
        end.jumps.forEach((label, flag) -> {
            Value result = Value.variable(Scalar.BOOLEAN, label.flagName());
            carried.add(
                    new LoopOp.Carried(Value.FALSE, Value.variable(Scalar.BOOLEAN, label.flagName()), flag, result));
            outer.jumps.put(label, result);
        });
        Op plain = new Op(kind, operands, List.of(), List.of(new Region(params, ops, yields)), at);
        translation.add(new LoopOp(plain).with(carried));
        translation.branches.ended(at);
        return breaks;
    }

    private static List<Value> paramsFor(Local local, List<Value> initial) {
        List<SourceType.Leaf> leaves = local.type().leaves();
        return IntStream.range(0, leaves.size())
                .mapToObj(i -> leaves.get(i).isPlacementKind()
                        ? initial.get(i)
                        : Value.variable(leaves.get(i).type()))
                .toList();
    }

    /** Carries a variable that has a value before the loop, and returns its values afterwards. */
    private List<Value> carryThrough(
            Local local, List<Value> params, @Nullable List<Value> last, List<LoopOp.Carried> carried, Location at) {
        List<Value> initial = Objects.requireNonNull(translation.flow.variables.get(local));
        List<Value> next = last == null ? Translation.undefined(local.type()) : last;
        List<Value> results = new ArrayList<>();
        for (int i = 0; i < params.size(); i++) {
            if (local.type().leaves().get(i).isPlacementKind()) {
                if (last != null && !next.get(i).equals(initial.get(i))) {
                    translation.diagnostics.error(at, LanguageMessage.PLACEMENT_KIND);
                }
                results.add(initial.get(i));
            } else {
                results.add(Value.variable(params.get(i).type()));
                carried.add(new LoopOp.Carried(initial.get(i), params.get(i), next.get(i), results.getLast()));
            }
        }
        return results;
    }

    /** Likewise for one that gets its first value in the loop, as the result of a return does. */
    private static List<Value> carryOut(Local local, List<Value> last, List<LoopOp.Carried> carried) {
        List<Value> params = ValueNames.name(local, Translation.variables(local.type()));
        List<Value> results = new ArrayList<>(last);
        for (int i = 0; i < last.size(); i++) {
            if (last.get(i).isVariable()) {
                Type type = params.get(i).type();
                results.set(i, Value.variable(type));
                carried.add(new LoopOp.Carried(Value.undefined(type), params.get(i), last.get(i), results.get(i)));
            }
        }
        return results;
    }
}
