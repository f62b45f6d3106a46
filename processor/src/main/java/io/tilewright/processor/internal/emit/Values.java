package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Purposes;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Java name or expression of each value of one kernel. */
final class Values {
    /** A parameter that is a record, or what lies within it, such as {@code layer} and {@code .norm.gain}. */
    record Part(Variable parameter, String path) {
        String in(Code scope) {
            return parameter.in(scope) + path;
        }
    }

    private record Whole(JavaType.OfRecord type, List<Value> values) {}

    private static final int MAX_INLINE_DEPTH = 4;

    /** A method takes at most 127 doubles. */
    private static final int MAX_PASSED = 100;

    private final Map<Value, Part> parts = new HashMap<>();
    private final Map<Whole, Part> wholes = new HashMap<>();

    private final Map<Value, Variable> variables = new HashMap<>();

    /** Views and buffers, which are final fields. */
    private final Map<Value, String> objects = new HashMap<>();

    private final Set<Value> inlinable = new HashSet<>();
    private final Map<Value, Op> inlined = new HashMap<>();
    private final Map<Value, Integer> depths = new HashMap<>();

    private final Purposes purposes;

    Values(Region body) {
        purposes = new Purposes(body);
        findInlinable(body, false, body.useCounts());
    }

    /** A scalar with one use, in its own region, that is nameless or only handed on, reads best as part of that use. */
    private void findInlinable(Region region, boolean isLoopBody, Map<Value, Integer> uses) {
        Set<Value> usedHere = new HashSet<>(region.yields());
        for (Op op : region.ops()) {
            if (op.kind() instanceof Control) {
                op.regions().forEach(inner -> findInlinable(inner, LoopOp.is(op), uses));
            }
            // A loop's bounds and a fused loop's operands are read again in each iteration.
            if (op.regions().isEmpty() || op.is(Control.IF) || op.is(Control.GRID)) {
                usedHere.addAll(op.operands());
            }
        }
        for (Op op : region.ops()) {
            if (Expression.isPure(op)
                    && (op.result().name() == null
                            || (isLoopBody && region.yields().contains(op.result())))
                    && uses.getOrDefault(op.result(), 0) == 1
                    && usedHere.contains(op.result())) {
                inlinable.add(op.result());
            }
        }
    }

    /** Keeps the operation for its use to spell out, if that reads better than a variable. */
    boolean inline(Op op) {
        int depth = 1
                + op.operands().stream()
                        .mapToInt(operand -> depths.getOrDefault(operand, 0))
                        .max()
                        .orElse(0);
        if (depth > MAX_INLINE_DEPTH || !inlinable.contains(op.result())) {
            return false;
        }
        depths.put(op.result(), depth);
        inlined.put(op.result(), op);
        return true;
    }

    /**
     * The value's name, or else the suggestion. A suggestion of one word says little, so it is followed by what the value
     * is for. A longer one is passed on to the values that are made of this one.
     */
    String name(Value value, String suggestion) {
        if (value.name() != null) {
            return value.name();
        }
        if (suggestion.equals(suggestion.toLowerCase(Locale.ROOT))) {
            return purposes.qualify(suggestion, value);
        }
        value.named(suggestion);
        return suggestion;
    }

    Variable newVariable(Value value, String suggestion, Code home) {
        Variable variable =
                new Variable(home.frame().names.fresh(name(value, suggestion)), Syntax.type(value.type()), home);
        variables.put(value, variable);
        return variable;
    }

    /** Notes that the next of {@code unbound} are the values of this record, and returns them. */
    List<Value> takeApart(JavaType.OfRecord record, Part whole, Deque<Value> unbound) {
        List<Value> taken = new ArrayList<>();
        for (RecordViews.Field field : RecordViews.fieldsOf(record)) {
            Part part = new Part(whole.parameter(), whole.path() + "." + field.name());
            if (field.type() instanceof JavaType.OfRecord inner) {
                taken.addAll(takeApart(inner, part, unbound));
            } else {
                taken.add(unbound.pop());
                parts.put(taken.getLast(), part);
            }
        }
        wholes.put(new Whole(record, taken), whole);
        return taken;
    }

    /** Where a parameter has a record of just these values, if one does. */
    @Nullable
    Part whole(JavaType.OfRecord record, List<Value> values) {
        return wholes.get(new Whole(record, values));
    }

    String newView(Value value, String suggestion, FrameClass frame) {
        return newObject(value, suggestion, CodeBlock.of("view()"), frame);
    }

    String newObject(Value value, String suggestion, CodeBlock initializer, FrameClass frame) {
        String name = frame.addResource(Syntax.type(value.type()), name(value, suggestion), initializer);
        objects.put(value, name);
        return name;
    }

    /** Gives {@code alias} a field with its own name, which holds the object of {@code value}. */
    void newAlias(Value alias, Value value, FrameClass frame) {
        objects.put(
                alias,
                frame.addAlias(Objects.requireNonNull(objects.get(value)), Objects.requireNonNull(alias.name())));
    }

    /** The Java variables from outside a region that it reads, as far as a method can take them. */
    List<Variable> variablesReadBy(Region region) {
        Set<Variable> read = new LinkedHashSet<>();
        region.forEachUse(value -> {
            Part part = parts.get(value);
            Variable variable = part != null ? part.parameter() : variables.get(value);
            if (variable != null) {
                read.add(variable);
            }
        });
        return read.stream().limit(MAX_PASSED).toList();
    }

    /** Makes {@code alias} another name for the Java variable of {@code value}. */
    void share(Value alias, Value value) {
        if (objects.containsKey(value)) {
            objects.put(alias, objects.get(value));
        } else {
            variables.put(alias, variable(value));
        }
    }

    Variable variable(Value value) {
        Variable variable = variables.get(value);
        if (variable == null) {
            throw new CompilerBug(value + " has no Java variable");
        }
        return variable;
    }

    /** Whether spelling {@code value} reads the Java variable of {@code other}. */
    boolean reads(Value value, Value other) {
        Op op = inlined.get(value);
        return op == null ? value.equals(other) : op.operands().stream().anyMatch(operand -> reads(operand, other));
    }

    CodeBlock code(Value value, Code scope) {
        return expression(value, scope).code();
    }

    Expression expression(Value value, Code scope) {
        if (value.isUndefined() && value.type() == Handle.TENSOR) {
            return Expression.atom(CodeBlock.of("NO_TENSOR"));
        }
        if (!value.isVariable()) {
            return Expression.literal(value);
        }
        Op op = inlined.get(value);
        if (op != null) {
            return spell(op, scope);
        }
        String object = parts.containsKey(value) ? parts.get(value).in(scope) : objects.get(value);
        return Expression.atom(
                CodeBlock.of("$L", object == null ? variable(value).in(scope) : object));
    }

    /** The expression of a scalar operation. */
    Expression spell(Op op, Code scope) {
        return Expression.of(
                op,
                op.operands().stream()
                        .map(operand -> expression(operand, scope))
                        .toList());
    }

    CodeBlock list(List<Value> values, Code scope) {
        return values.stream().map(value -> code(value, scope)).collect(CodeBlock.joining(", "));
    }
}
