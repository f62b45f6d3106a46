package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Evaluates expressions, from left to right, to the values of their leaves. */
final class Expressions {
    private record OpenSwitch(Expr.Switch choice, Local chosen) {}

    private final Translation translation;
    private final Deque<OpenSwitch> switches = new ArrayDeque<>();
    private final List<Expr.Read> unassignedReads = new ArrayList<>();

    Expressions(Translation translation) {
        this.translation = translation;
    }

    List<Expr.Read> unassignedReads() {
        return unassignedReads;
    }

    Value single(Expr expression) {
        return evaluate(expression).getFirst();
    }

    List<Value> evaluate(Expr expression) {
        translation.countExpression();
        return switch (expression) {
            case Expr.Constant constant -> List.of(constant.value());
            case Expr.Read read -> known(read, read(read), read.at());
            case Expr.Assign assign -> assign(assign);
            case Expr.Arithmetic arithmetic -> List.of(arithmetic(arithmetic));
            case Expr.Conditional choice -> known(choice, conditional(choice), choice.at());
            case Expr.Switch choice -> known(choice, switched(choice), choice.at());
            case Expr.ApiCall call -> apiCall(call);
            case Expr.Invoke call ->
                known(
                        call,
                        translation.inliner.inline(call.callee(), each(call.arguments()), locate(call.at())),
                        call.at());
            case Expr.InvokeLibrary call ->
                new EvaluatedCall(
                                translation,
                                "",
                                call.arguments(),
                                each(call.arguments()),
                                call.type(),
                                locate(call.at()))
                        .emit(call.call());
            case Expr.NewRecord made -> flat(made.components());
            case Expr.Select select -> {
                int first = select.component().firstLeaf();
                yield evaluate(select.record())
                        .subList(first, first + select.type().leaves().size());
            }
            case Expr.Lambda _, Expr.Invalid _ -> throw new CompilerBug("cannot evaluate " + expression.type());
        };
    }

    private Location locate(Location written) {
        return translation.inliner.locate(written);
    }

    private List<List<Value>> each(List<Expr> expressions) {
        List<List<Value>> values = new ArrayList<>();
        for (Expr expression : expressions) {
            values.add(evaluate(expression));
        }
        return values;
    }

    private List<Value> flat(List<Expr> expressions) {
        return each(expressions).stream().flatMap(List::stream).toList();
    }

    /** Blames a FIFO that is chosen at run time where that first shows, and not in the kernel that it is passed to. */
    private List<Value> known(Expr expression, List<Value> values, Location at) {
        if (expression.type() == ApiType.FIFO) {
            translation.fifos.requireKnown(values.getFirst(), locate(at));
        }
        return values;
    }

    private List<Value> read(Expr.Read read) {
        List<Value> values = translation.flow.variables.get(read.local());
        if (values == null) {
            unassignedReads.add(read);
            return Translation.undefined(read.type());
        }
        return values;
    }

    private List<Value> assign(Expr.Assign assign) {
        List<Value> old = translation.flow.variables.get(assign.local());
        List<Value> values = evaluate(assign.value());
        translation.fifos.name(assign.local(), values);
        translation.flow.assign(assign.local(), values);
        return assign.givesOld() && old != null ? old : values;
    }

    private Value arithmetic(Expr.Arithmetic arithmetic) {
        List<Value> operands = flat(arithmetic.operands());
        Operation operation = arithmetic.operation();
        boolean divides = operation == ScalarOp.DIV || operation == ScalarOp.REM;
        if (divides
                && arithmetic.type().isIntegral()
                && !(operands.getLast().constant() instanceof Number n && n.longValue() != 0)) {
            operation = operation == ScalarOp.DIV ? ScalarOp.CHECKED_DIV : ScalarOp.CHECKED_REM;
        }
        return translation.value(operation, arithmetic.type().scalar(), locate(arithmetic.at()), operands);
    }

    private List<Value> conditional(Expr.Conditional choice) {
        Local chosen = Local.hidden(null, choice.type());
        Value condition = single(choice.condition());
        translation.branches.branch(
                locate(choice.at()), condition, () -> keep(chosen, choice.yes()), () -> keep(chosen, choice.no()));
        return Objects.requireNonNull(translation.flow.variables.remove(chosen));
    }

    private List<Value> switched(Expr.Switch choice) {
        switches.push(new OpenSwitch(choice, Local.hidden(null, choice.type())));
        translation.statements.build(choice.body());
        List<Value> values = translation.flow.variables.remove(switches.pop().chosen);
        if (values == null) {
            throw translation.abandon(
                    locate(choice.at()),
                    LanguageMessage.UNSUPPORTED_CONSTRUCT,
                    "a switch that never yields",
                    "end its loop");
        }
        return values;
    }

    void yieldResult(int index) {
        OpenSwitch innermost = switches.element();
        Expr result = innermost.choice.results().get(index);
        keep(
                innermost.chosen,
                innermost.chosen.type() instanceof Primitive type && result.type() != type
                        ? new Expr.Arithmetic(ScalarOp.CAST, type, List.of(result), innermost.choice.at())
                        : result);
    }

    private void keep(Local local, Expr expression) {
        List<Value> values = evaluate(expression);
        translation.flow.assign(local, values);
    }

    private List<Value> apiCall(Expr.ApiCall written) {
        Location at = locate(written.at());
        if (written.owner() == ApiType.KERNELS && Launches.isLaunch(written.name())) {
            return translation.launches.build(written, at);
        }
        EvaluatedCall call = new EvaluatedCall(
                translation, written.name(), written.arguments(), each(written.arguments()), written.type(), at);
        return switch (written.owner()) {
            case KERNELS -> {
                if (call.type() == ApiType.FIFO) {
                    yield translation.fifos.declare(call);
                }
                yield call.type().holdsTile() ? TileCalls.of(ApiType.KERNELS, call) : RangeCalls.ofKernels(call);
            }
            case RANGE -> RangeCalls.ofRange(call);
            case BLOCKS -> RangeCalls.ofBlocks(call);
            case TENSOR -> TensorCalls.ofTensor(call);
            case TILE, DOUBLE_TILE, INT_TILE, MASK -> TileCalls.of(written.owner(), call);
            case FIFO -> translation.fifos.call(call);
            case COMMUNICATOR -> RankCalls.ofCommunicator(call);
            case WINDOW -> RankCalls.ofWindow(call);
            case SIGNAL -> RankCalls.ofSignal(call);
            case SHARD -> RankCalls.ofShard(call);
            default -> throw call.unsupported();
        };
    }
}
