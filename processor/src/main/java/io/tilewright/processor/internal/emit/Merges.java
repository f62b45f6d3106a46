package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the variables in which branches and loop iterations hand over scalars and tensors. */
final class Merges {
    private static final int STATEMENTS_PER_METHOD = 40;

    private final Values values;

    Merges(Values values) {
        this.values = values;
    }

    void declareResults(Op branch, Code code) {
        for (Value result : branch.results()) {
            if (result.type() == Handle.TENSOR) {
                values.newView(result, "chosen", code.frame());
            } else {
                values.newVariable(result, result.type() == Scalar.BOOLEAN ? "condition" : "chosen", code)
                        .declare();
            }
        }
    }

    /** Sets up what the loop carries. Returns the flag that says whether to go on, or null if only its count does. */
    @Nullable
    Value enter(LoopOp loop, Code code) {
        List<LoopOp.Carried> all = loop.carried();
        inParts(all.size(), "startLoop", code, (part, i) -> {
            LoopOp.Carried carried = all.get(i);
            define(carried.param(), "carried", carried.initial(), part);
            values.share(carried.result(), carried.param());
            if (carried.param().type() == Handle.TENSOR) {
                part.frame()
                        .carriedViews
                        .push(values.code(carried.param(), part).toString());
            }
        });
        boolean counted = loop.op().is(Control.FOR);
        if (counted && loop.ownYields().getFirst().equals(Value.TRUE)) {
            return null;
        }
        Value more = Value.variable(Scalar.BOOLEAN);
        define(more, "more", counted ? Value.TRUE : loop.op().operand(0), code);
        return more;
    }

    /** Ends an iteration. */
    void repeat(LoopOp loop, @Nullable Value more, Code code) {
        List<Value> targets = new ArrayList<>();
        List<Value> sources = new ArrayList<>();
        if (more != null) {
            targets.add(more);
            sources.add(loop.ownYields().getFirst());
        }
        for (LoopOp.Carried carried : loop.carried()) {
            targets.add(carried.param());
            sources.add(carried.next());
            if (carried.param().type() == Handle.TENSOR) {
                code.frame().carriedViews.pop();
            }
        }
        assign(targets, sources, code);
    }

    /** Assigns all at once: a source that reads an earlier target is saved first. */
    void assign(List<Value> targets, List<Value> sources, Code code) {
        List<Value> saved = new ArrayList<>(sources);
        List<Integer> clobbered = IntStream.range(0, targets.size())
                .filter(i -> targets.subList(0, i).stream().anyMatch(earlier -> values.reads(sources.get(i), earlier)))
                .boxed()
                .toList();
        inParts(clobbered.size(), "save", code, (part, k) -> {
            int i = clobbered.get(k);
            saved.set(i, Value.variable(sources.get(i).type()));
            String name = Objects.requireNonNullElse(targets.get(i).name(), "value") + "Next";
            define(saved.get(i), name, sources.get(i), part);
        });
        inParts(targets.size(), "handOver", code, (part, i) -> {
            if (targets.get(i).type() == Handle.TENSOR) {
                set(targets.get(i), saved.get(i), part);
            } else {
                part.statement("$L = $L", values.code(targets.get(i), part), values.code(saved.get(i), part));
            }
        });
    }

    /** Writes {@code count} statements in place or, if they are many, in methods of their own. */
    private static void inParts(int count, String name, Code code, ObjIntConsumer<Code> statement) {
        Code part = code;
        for (int i = 0; i < count; i++) {
            if (count > STATEMENTS_PER_METHOD && i % STATEMENTS_PER_METHOD == 0) {
                part = code.outline(name);
            }
            statement.accept(part, i);
        }
    }

    private void define(Value variable, String suggestion, Value source, Code code) {
        if (variable.type() == Handle.TENSOR) {
            values.newView(variable, suggestion, code.frame());
            set(variable, source, code);
        } else {
            CodeBlock initial = values.code(source, code);
            values.newVariable(variable, suggestion, code).initialize(initial);
        }
    }

    private void set(Value view, Value source, Code code) {
        if (source.isUndefined()) {
            code.statement("$L.clear()", values.code(view, code));
        } else {
            code.statement("$L.set($L)", values.code(view, code), values.code(source, code));
        }
    }
}
