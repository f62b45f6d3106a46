package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import java.util.List;
import java.util.function.Predicate;

/** The state of one kernel's translation, which its builders share: where operations go, and within which calls. */
final class Translation {
    final Routine kernel;
    final Diagnostics diagnostics;
    final ValueNames names = new ValueNames();
    final Branches branches = new Branches(this);
    final Iterations loops = new Iterations(this);
    final Statements statements = new Statements(this);
    final Expressions expressions = new Expressions(this);
    final Inliner inliner = new Inliner(this);
    final Launches launches = new Launches(this);
    final Fifos fifos = new Fifos(this);

    final HostCalls hostCalls;
    Flow flow = new Flow();

    private RegionBuilder out = new RegionBuilder();
    private int regionDepth;
    private int operations;
    private int evaluated;

    Translation(Routine kernel, Diagnostics diagnostics, Predicate<Routine> hasFrame, boolean buildsCalls) {
        hostCalls = new HostCalls(this, hasFrame, buildsCalls);
        this.kernel = kernel;
        this.diagnostics = diagnostics;
    }

    Value value(Operation kind, Type type, Location at, List<Value> operands) {
        Value result = out.value(kind, type, at, operands);
        if (result.isVariable() && !operands.contains(result)) {
            countOperation();
        }
        return result;
    }

    Value value(Operation kind, Type type, Location at, Value... operands) {
        return value(kind, type, at, List.of(operands));
    }

    Value integer(Operation kind, Location at, Value... operands) {
        return value(kind, Scalar.INT, at, operands);
    }

    void effect(Operation kind, Location at, List<Value> operands) {
        countOperation();
        out.effect(kind, at, operands);
    }

    void add(Op op) {
        countOperation();
        out.add(op);
    }

    /** Adds operations that were built, and counted, in a region that turned out to be needless. */
    void hoist(List<Op> ops) {
        ops.forEach(out::add);
    }

    /** Collects what {@code body} adds. */
    List<Op> region(Location at, Runnable body) {
        if (++regionDepth > Limits.REGION_DEPTH) {
            throw abandon(
                    at, LanguageMessage.NESTING_TOO_DEEP, "branches and loops", Limits.REGION_DEPTH, kernel.name());
        }
        RegionBuilder outer = out;
        out = new RegionBuilder();
        body.run();
        List<Op> ops = out.build(List.of(), List.of()).ops();
        out = outer;
        regionDepth--;
        return ops;
    }

    int regionDepth() {
        return regionDepth;
    }

    void countExpression() {
        if (++evaluated > Limits.EXPRESSIONS) {
            throw tooLarge(Limits.EXPRESSIONS, "expressions");
        }
    }

    private void countOperation() {
        if (++operations > Limits.OPERATIONS) {
            throw tooLarge(Limits.OPERATIONS, "operations");
        }
    }

    private Abandoned tooLarge(int limit, String unit) {
        return abandon(kernel.body().at(), LanguageMessage.KERNEL_TOO_LARGE, kernel.name(), limit, unit);
    }

    Abandoned abandon(Location at, Message message, Object... arguments) {
        diagnostics.error(at, message, arguments);
        return new Abandoned();
    }

    static List<Value> undefined(SourceType type) {
        return type.leaves().stream().map(leaf -> Value.undefined(leaf.type())).toList();
    }

    static List<Value> variables(SourceType type) {
        return type.leaves().stream().map(leaf -> Value.variable(leaf.type())).toList();
    }
}
