package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Label;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.front.tree.Stmt;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Types statements, and turns each break, continue and return into a jump to a label. */
final class StatementTyper {
    /**
     * A statement that jumps may name.
     *
     * @param next where a continue goes; null if it is no loop
     */
    private record Target(
            Set<String> names, Label exit, @Nullable Label next, Sort sort) {
        boolean isStream() {
            return sort == Sort.STREAM;
        }
    }

    private enum Sort {
        LOOP,
        STREAM,
        SWITCH,
        OTHER
    }

    /**
     * A method, a lambda or a switch expression, which no jump leaves.
     *
     * @param yields the results of a switch expression so far; null for the others
     */
    private record Enclosure(
            Local result,
            Label end,
            Deque<Target> targets,
            @Nullable List<Expr> yields) {}

    private final Context context;
    private final Deque<Enclosure> enclosures = new ArrayDeque<>();

    StatementTyper(Context context) {
        this.context = context;
    }

    /** Types the block of a method or a lambda, whose variables start at {@code firstLocal}. */
    Stmt body(BlockTree block, Local result, int firstLocal) {
        Label end = new Label("returned", firstLocal);
        enclosures.push(new Enclosure(result, end, new ArrayDeque<>(), null));
        Stmt body = statement(block);
        enclosures.pop();
        return new Stmt.Labeled(end, body);
    }

    /** Types the cases of a switch expression, and adds what they yield to {@code results}. */
    Stmt yielding(List<Expr> results, Supplier<Stmt> cases) {
        Label end = new Label("yielded", context.variables.mark());
        enclosures.push(new Enclosure(Local.hidden(null, SpecialType.INVALID), end, new ArrayDeque<>(), results));
        Stmt body = cases.get();
        enclosures.pop();
        return new Stmt.Labeled(end, body);
    }

    Stmt yielded(ExpressionTree value, Tree tree) {
        Enclosure enclosure = enclosures.element();
        List<Expr> yields = enclosure.yields;
        if (yields == null) {
            return new Stmt.Evaluate(context.doubt(tree, "this yield lies in no switch expression"));
        }
        if (enclosure.targets.stream().anyMatch(Target::isStream)) {
            context.error(tree, LanguageMessage.STREAM_EXIT, "yield");
        }
        yields.add(context.expressions.type(value));
        return new Stmt.Yield(yields.size() - 1, enclosure.end);
    }

    private Stmt statement(@Nullable StatementTree tree) {
        return tree == null ? Stmt.empty() : labeled(tree, Set.of());
    }

    private Stmt labeled(StatementTree tree, Set<String> names) {
        return switch (tree) {
            case LabeledStatementTree labeled -> {
                Set<String> more = new HashSet<>(names);
                more.add(labeled.getLabel().toString());
                yield labeled(labeled.getStatement(), more);
            }
            case ForLoopTree loop -> forLoop(loop, names);
            case EnhancedForLoopTree loop -> forEach(loop, names);
            case WhileLoopTree loop -> whileLoop(loop, loop.getCondition(), true, loop.getStatement(), names);
            case DoWhileLoopTree loop -> whileLoop(loop, loop.getCondition(), false, loop.getStatement(), names);
            case SwitchTree choice -> {
                Label exit = newExit();
                yield new Stmt.Labeled(
                        exit,
                        within(
                                new Target(names, exit, null, Sort.SWITCH),
                                () -> context.switches.statement(choice, exit)));
            }
            default -> {
                if (names.isEmpty()) {
                    yield simple(tree);
                }
                Label exit = newExit();
                yield new Stmt.Labeled(exit, within(new Target(names, exit, null, Sort.OTHER), () -> statement(tree)));
            }
        };
    }

    private Stmt simple(StatementTree tree) {
        return switch (tree) {
            case BlockTree block -> {
                int mark = context.variables.mark();
                List<Stmt> statements = statements(block.getStatements());
                context.variables.leave(mark);
                yield new Stmt.Block(statements, mark);
            }
            case EmptyStatementTree _ -> Stmt.empty();
            case VariableTree variable -> declaration(variable);
            case ExpressionStatementTree plain -> new Stmt.Evaluate(context.expressions.type(plain.getExpression()));
            case IfTree branch ->
                new Stmt.If(
                        context.expressions.condition(branch.getCondition()),
                        statement(branch.getThenStatement()),
                        statement(branch.getElseStatement()),
                        context.at(tree));
            case BreakTree jump -> jump(tree, jump.getLabel(), false);
            case ContinueTree jump -> jump(tree, jump.getLabel(), true);
            case ReturnTree exit -> returning(exit);
            case YieldTree exit -> yielded(exit.getValue(), exit);
            default -> new Stmt.Evaluate(Unsupported.refuse(tree, context));
        };
    }

    List<Stmt> statements(List<? extends StatementTree> trees) {
        List<Stmt> statements = new ArrayList<>();
        trees.forEach(tree -> statements.add(statement(tree)));
        return statements;
    }

    static boolean isInferred(VariableTree variable) {
        return variable.getType() == null || variable.getType().toString().equals("var");
    }

    private Stmt declaration(VariableTree tree) {
        String name = tree.getName().toString();
        ExpressionTree initializer = tree.getInitializer();
        Local local;
        Expr value;
        if (isInferred(tree)) {
            value = initializer == null
                    ? context.doubt(tree, "the type of " + name + " cannot be inferred")
                    : context.expressions.type(initializer);
            if (!value.isInvalid() && value.type() instanceof SpecialType) {
                value = context.doubt(tree, "the type of " + name + " cannot be inferred");
            }
            local = context.variables.declare(name, value.type());
        } else {
            try {
                local = context.variables.declare(name, context.types.of(tree.getType(), context.scope));
            } catch (Refusal refusal) {
                context.variables.declare(name, SpecialType.INVALID);
                if (initializer == null
                        || !context.expressions.type(initializer).isInvalid()) {
                    context.refuse(tree, refusal);
                }
                return Stmt.empty();
            }
            if (initializer == null) {
                return Stmt.empty();
            }
            value = context.expressions.typeAs(initializer, local.type());
        }
        if (value instanceof Expr.Constant constant
                && tree.getModifiers().getFlags().contains(Modifier.FINAL)) {
            context.variables.makeConstant(local, constant);
        }
        return new Stmt.Evaluate(context.variables.assign(local, value, false));
    }

    private Stmt whileLoop(Tree tree, ExpressionTree test, boolean testsFirst, StatementTree body, Set<String> names) {
        Label exit = newExit();
        context.variables.enterLoop();
        Expr first = testsFirst ? context.expressions.condition(test) : null;
        Stmt typed = loopBody(body, names, exit, false);
        Expr condition = first == null ? context.expressions.condition(test) : first;
        return new Stmt.Labeled(
                exit, new Stmt.While(condition, testsFirst, Stmt.empty(), leaveLoop(typed, exit, tree)));
    }

    private Stmt forLoop(ForLoopTree tree, Set<String> names) {
        int mark = context.variables.mark();
        Label exit = newExit();
        List<Stmt> statements = statements(tree.getInitializer());
        context.variables.enterLoop();
        Expr condition = context.expressions.condition(tree.getCondition());
        Stmt body = loopBody(tree.getStatement(), names, exit, false);
        Set<Local> assignedBeforeUpdate = Set.copyOf(context.variables.assignedInLoop());
        List<Stmt> updates = statements(tree.getUpdate());
        Stmt.Repeat repeat = leaveLoop(body, exit, tree);
        context.variables.leave(mark);

        if (condition instanceof Expr.Arithmetic test
                && test.operation() == ScalarOp.LT
                && test.operands().getFirst() instanceof Expr.Read start
                && start.type() == Primitive.INT
                && start.local().order() >= mark
                && !assignedBeforeUpdate.contains(start.local())
                && isIncrement(updates, start.local())
                && Invariance.isInvariant(test.operands().getLast(), repeat.assigned())) {
            repeat.assigned().remove(start.local());
            statements.add(new Stmt.Count(start.local(), start, test.operands().getLast(), repeat));
        } else {
            statements.add(new Stmt.While(condition, true, new Stmt.Block(updates, Integer.MAX_VALUE), repeat));
        }
        return new Stmt.Labeled(exit, new Stmt.Block(statements, mark));
    }

    private static boolean isIncrement(List<Stmt> updates, Local index) {
        return updates.size() == 1
                && updates.getFirst() instanceof Stmt.Evaluate(Expr.Assign assign)
                && assign.local() == index
                && assign.value() instanceof Expr.Arithmetic sum
                && sum.operation() == ScalarOp.ADD
                && sum.operands().getFirst() instanceof Expr.Read read
                && read.local() == index
                && sum.operands().getLast() instanceof Expr.Constant step
                && step.value().equals(Value.ONE);
    }

    private Stmt forEach(EnhancedForLoopTree tree, Set<String> names) {
        Expr source = context.expressions.typeAllowing(tree.getExpression(), SpecialType.SHARDS);
        boolean isStream = source.type() == SpecialType.SHARDS;
        SourceType element = isStream ? ApiType.SHARD : ApiType.RANGE;
        if (!isStream && source.type() != ApiType.BLOCKS) {
            element = (source.isInvalid() ? source : context.doubt(tree, "for-each does not apply to " + source.type()))
                    .type();
        }
        int mark = context.variables.mark();
        Label exit = newExit();
        context.variables.enterLoop();
        Local local = declareAs(tree.getVariable(), element);
        Stmt body = loopBody(tree.getStatement(), names, exit, isStream);
        context.variables.leave(mark);
        return new Stmt.Labeled(exit, new Stmt.ForEach(local, source, leaveLoop(body, exit, tree)));
    }

    /** Declares the variable of a for-each or a lambda, which is given values of one type. */
    Local declareAs(VariableTree variable, SourceType given) {
        SourceType type = given;
        try {
            if (given != SpecialType.INVALID
                    && !isInferred(variable)
                    && context.types.of(variable.getType(), context.scope) != given) {
                type = context.doubt(variable, "incompatible types: " + variable.getName() + " is given a " + given)
                        .type();
            }
        } catch (Refusal refusal) {
            type = context.refuse(variable, refusal).type();
        }
        return context.variables.declare(variable.getName().toString(), type);
    }

    private Label newExit() {
        return new Label("stopped", context.variables.mark());
    }

    private Stmt loopBody(StatementTree body, Set<String> names, Label exit, boolean isStream) {
        Label next = new Label("skipped", context.variables.mark());
        return new Stmt.Labeled(
                next, within(new Target(names, exit, next, isStream ? Sort.STREAM : Sort.LOOP), () -> statement(body)));
    }

    private Stmt.Repeat leaveLoop(Stmt body, Label exit, Tree tree) {
        return new Stmt.Repeat(body, exit, context.variables.leaveLoop(), context.at(tree));
    }

    private Stmt within(Target target, Supplier<Stmt> body) {
        Deque<Target> targets = enclosures.element().targets;
        targets.push(target);
        Stmt statement = body.get();
        targets.pop();
        return statement;
    }

    private Stmt jump(Tree tree, @Nullable CharSequence name, boolean continues) {
        for (Target target : enclosures.element().targets) {
            boolean found = name == null
                    ? (continues ? target.next != null : target.sort != Sort.OTHER)
                    : target.names.contains(name.toString());
            if (target.isStream() && !(found && continues)) {
                return new Stmt.Evaluate(
                        context.error(tree, LanguageMessage.STREAM_EXIT, continues ? "continue" : "break"));
            }
            Label label = continues ? target.next : target.exit;
            if (found && label != null) {
                return new Stmt.Jump(label);
            }
        }
        return new Stmt.Evaluate(context.doubt(tree, "this jump has no target"));
    }

    private Stmt returning(ReturnTree tree) {
        Enclosure enclosure = enclosures.element();
        if (enclosure.targets.stream().anyMatch(Target::isStream)) {
            context.error(tree, LanguageMessage.STREAM_EXIT, "return");
        }
        Stmt jump = new Stmt.Jump(enclosure.end);
        SourceType type = enclosure.result.type();
        if (type == SpecialType.INVALID) {
            return jump;
        }
        if ((tree.getExpression() == null) != (type == SpecialType.VOID)) {
            return new Stmt.Evaluate(context.doubt(tree, "this return does not suit the result type " + type));
        }
        if (tree.getExpression() == null) {
            return jump;
        }
        Expr assign = context.variables.assign(
                enclosure.result, context.expressions.typeAs(tree.getExpression(), type), false);
        return new Stmt.Block(List.of(new Stmt.Evaluate(assign), jump), Integer.MAX_VALUE);
    }
}
