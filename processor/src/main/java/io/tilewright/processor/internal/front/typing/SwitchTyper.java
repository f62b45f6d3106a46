package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.CaseLabelTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConstantCaseLabelTree;
import com.sun.source.tree.DefaultCaseLabelTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Label;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.front.tree.Stmt;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Types a switch as branches. A case that falls through gets the statements of those after it too. */
final class SwitchTyper {
    /** Each branch of a chain nests in the last, and nesting has a limit. */
    private static final int LONGEST_CHAIN = 16;

    /** {@code test} is null for the default. */
    private record Case(@Nullable Expr test, List<Stmt> statements, boolean fallsThrough, Location at) {}

    private record Arm(Expr test, Stmt body, Location at) {}

    private final Context context;

    SwitchTyper(Context context) {
        this.context = context;
    }

    /** {@code exit} is where its breaks go. */
    Stmt statement(SwitchTree tree, Label exit) {
        return branches(tree.getExpression(), tree.getCases(), exit);
    }

    Expr expression(SwitchExpressionTree tree) {
        List<Expr> results = new ArrayList<>();
        Stmt body = context.statements.yielding(results, () -> branches(tree.getExpression(), tree.getCases(), null));
        if (results.isEmpty() || results.stream().anyMatch(Expr::isInvalid)) {
            return context.isValid() ? context.doubt(tree, "this switch has no result") : Expr.invalid();
        }
        SourceType type = commonType(results);
        if (type instanceof SpecialType) {
            return type == SpecialType.NULL
                    ? context.unsupported(tree, "a choice between nulls", "write null")
                    : context.doubt(tree, "a switch cannot give " + type);
        }
        for (Expr result : results) {
            if (context.operators.convert(result, type, tree).isInvalid()) {
                return Expr.invalid();
            }
        }
        return new Expr.Switch(body, results, type, context.at(tree));
    }

    /** In an assignment or as an argument, Java converts each result of a switch straight to the type that is wanted. */
    Expr assignedTo(Expr value, SourceType target, Tree tree) {
        if (!(value instanceof Expr.Switch choice
                && choice.type() instanceof Primitive from
                && target instanceof Primitive to
                && from.isNumeric()
                && to.isNumeric())) {
            return value;
        }
        List<Expr> results = choice.results().stream()
                .map(result -> assignedTo(result, target, tree))
                .toList();
        return new Expr.Switch(choice.body(), results, target, choice.at());
    }

    /** The type by which an overload is chosen for an argument. There no constant of a switch is narrowed. */
    static SourceType typeAsArgument(Expr value) {
        return value instanceof Expr.Switch choice
                        && choice.type() instanceof Primitive type
                        && choice.results().stream().anyMatch(result -> typeAsArgument(result) == Primitive.INT)
                ? type.promoted()
                : value.type();
    }

    private static SourceType commonType(List<Expr> results) {
        List<SourceType> types = results.stream().map(Expr::type).distinct().toList();
        if (types.size() == 1 || !types.stream().allMatch(type -> type instanceof Primitive p && p.isNumeric())) {
            return types.stream()
                    .filter(type -> type != SpecialType.NULL)
                    .findFirst()
                    .orElse(SpecialType.NULL);
        }
        for (Primitive narrow : List.of(Primitive.BYTE, Primitive.SHORT, Primitive.CHAR)) {
            if (types.contains(narrow)
                    && results.stream()
                            .allMatch(result -> result.type() == narrow
                                    || Operators.fits(result, narrow)
                                    || (narrow == Primitive.SHORT && result.type() == Primitive.BYTE))) {
                return narrow;
            }
        }
        return types.stream().map(Primitive.class::cast).reduce(Primitive.INT, Primitive::promotedWith);
    }

    /** {@code exit} is null in a switch expression. */
    private Stmt branches(ExpressionTree selector, List<? extends CaseTree> trees, @Nullable Label exit) {
        int mark = context.variables.mark();
        Expr value = selector(selector);
        Local chosen = context.variables.declare("_", value.type());
        List<Case> cases = new ArrayList<>();
        for (CaseTree tree : trees) {
            Expr test = test(tree, new Expr.Read(chosen, context.at(selector)));
            // Labels that stand in a row share their statements.
            if (!cases.isEmpty()
                    && cases.getLast().fallsThrough
                    && cases.getLast().statements.isEmpty()) {
                Expr earlier = cases.removeLast().test;
                test = earlier == null || test == null ? null : either(earlier, test, tree);
            }
            List<Stmt> statements = statements(tree, exit == null);
            boolean fallsThrough = tree.getCaseKind() == CaseTree.CaseKind.STATEMENT
                    && (statements.isEmpty() || !statements.getLast().alwaysJumps());
            cases.add(new Case(test, statements, fallsThrough, context.at(tree)));
        }
        context.variables.leave(mark);
        Stmt choose = new Stmt.Evaluate(context.variables.assign(chosen, value, false));
        return new Stmt.Block(List.of(choose, choice(cases, exit, mark, selector)), mark);
    }

    private Expr selector(ExpressionTree tree) {
        Expr value = context.expressions.type(tree);
        boolean isInt = value.type() instanceof Primitive type && type.isIntegral() && type != Primitive.LONG;
        return isInt || value.type().isEnum() || value.isInvalid()
                ? value
                : context.unsupported(tree, "switch on a " + value.type(), "switch on an int or an enum, or use if");
    }

    private @Nullable Expr test(CaseTree tree, Expr selector) {
        Expr test = new Expr.Constant(Primitive.BOOLEAN, Value.FALSE);
        for (CaseLabelTree label : tree.getLabels()) {
            if (label instanceof DefaultCaseLabelTree) {
                return null;
            }
            Expr constant = selector.isInvalid() ? selector : constant(label, selector.type());
            test = either(test, context.operators.binary(ScalarOp.EQ, selector, constant, label), label);
        }
        return test;
    }

    private Expr constant(CaseLabelTree label, SourceType type) {
        if (!(label instanceof ConstantCaseLabelTree constant)) {
            return context.unsupported(label, "a pattern in a switch", "list the constants, or write default");
        }
        ExpressionTree tree = constant.getConstantExpression();
        if (tree.getKind() == Tree.Kind.NULL_LITERAL) {
            return context.unsupported(tree, "case null", "an enum is never null in a kernel, so remove it");
        }
        if (type.isEnum() && tree instanceof IdentifierTree name) {
            VariableElement field = context.scope.field(
                    context.types.element(type, context.scope), name.getName().toString());
            return field == null ? context.unknown(tree, name, false) : context.names.field(field, tree);
        }
        return context.expressions.typeAs(tree, type);
    }

    private Expr either(Expr first, Expr second, Tree tree) {
        return context.operators.binary(ScalarOp.OR, first, second, tree);
    }

    private List<Stmt> statements(CaseTree tree, boolean yields) {
        return switch (tree.getBody()) {
            case null -> context.statements.statements(tree.getStatements());
            case StatementTree statement -> context.statements.statements(List.of(statement));
            case ExpressionTree value when yields -> List.of(context.statements.yielded(value, value));
            default -> List.of(new Stmt.Evaluate(context.expressions.type((ExpressionTree) tree.getBody())));
        };
    }

    private Stmt choice(List<Case> cases, @Nullable Label exit, int firstLocal, Tree tree) {
        List<Arm> arms = new ArrayList<>();
        Stmt otherwise = null;
        for (int i = 0; i < cases.size(); i++) {
            Stmt body = new Stmt.Block(runFrom(cases.subList(i, cases.size()), exit), firstLocal + 1);
            Expr test = cases.get(i).test;
            if (test == null) {
                otherwise = body;
            } else {
                arms.add(new Arm(test, body, cases.get(i).at));
            }
        }
        if (otherwise == null) {
            otherwise = exit == null && !arms.isEmpty() ? guarded(arms.removeLast(), context.at(tree)) : Stmt.empty();
        }
        return chain(arms, otherwise, tree);
    }

    private static List<Stmt> runFrom(List<Case> cases, @Nullable Label exit) {
        List<Stmt> statements = new ArrayList<>();
        for (Case next : cases) {
            statements.addAll(next.statements);
            if (!next.fallsThrough) {
                break;
            }
        }
        if (!statements.isEmpty() && statements.getLast() instanceof Stmt.Jump(Label target) && target.equals(exit)) {
            statements.removeLast();
        }
        return statements;
    }

    /** The last case of a switch that lists every constant. The enum may have gained one since it was compiled. */
    private static Stmt guarded(Arm last, Location at) {
        Value message = Value.constant(Handle.STRING, "this switch has no case for its value; compile it again");
        List<Expr> arguments = List.of(last.test, new Expr.Constant(ApiType.STRING, message));
        Stmt check = new Stmt.Evaluate(new Expr.ApiCall(ApiType.KERNELS, "require", arguments, SpecialType.VOID, at));
        return new Stmt.Block(List.of(check, last.body), Integer.MAX_VALUE);
    }

    private Stmt chain(List<Arm> arms, Stmt otherwise, Tree tree) {
        if (arms.isEmpty()) {
            return otherwise;
        }
        List<Arm> first = arms.subList(0, arms.size() > LONGEST_CHAIN ? arms.size() / 2 : 1);
        Expr test = first.stream()
                .map(Arm::test)
                .reduce((a, b) -> either(a, b, tree))
                .orElseThrow();
        return new Stmt.If(
                test,
                chain(first.subList(0, first.size() - 1), first.getLast().body, tree),
                chain(arms.subList(first.size(), arms.size()), otherwise, tree),
                first.getFirst().at);
    }
}
