package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Types expressions. One with a mistake is invalid, and so, silently, is all that is built on it. */
final class ExpressionTyper {
    private static final Expr TRUE = new Expr.Constant(Primitive.BOOLEAN, Value.TRUE);
    private static final Expr FALSE = new Expr.Constant(Primitive.BOOLEAN, Value.FALSE);
    private static final Expr ONE = new Expr.Constant(Primitive.INT, Value.ONE);

    private final Context context;

    ExpressionTyper(Context context) {
        this.context = context;
    }

    static ExpressionTree withoutParentheses(ExpressionTree tree) {
        return tree instanceof ParenthesizedTree inner ? withoutParentheses(inner.getExpression()) : tree;
    }

    Expr typeAs(ExpressionTree tree, SourceType target) {
        return context.operators.convert(context.switches.assignedTo(type(tree), target, tree), target, tree);
    }

    Expr condition(@Nullable ExpressionTree tree) {
        return tree == null ? TRUE : typeAs(tree, Primitive.BOOLEAN);
    }

    Expr type(ExpressionTree tree) {
        return typeAllowing(tree, SpecialType.VOID);
    }

    /** Types an expression in a place that takes a shape or a stream, which nothing can hold. */
    Expr typeAllowing(ExpressionTree tree, SpecialType allowed) {
        Expr value = typeFreely(withoutParentheses(tree));
        if (value.type() == SpecialType.SHAPE && allowed != SpecialType.SHAPE) {
            return refuseShape(tree);
        }
        if (value.type() == SpecialType.SHARDS && allowed != SpecialType.SHARDS) {
            return context.unsupported(tree, "a stream here", "write for (Shard shard : comm.stream(...))");
        }
        return value;
    }

    Expr refuseShape(Tree tree) {
        return context.unsupported(
                tree,
                "the array that shape() gives",
                "pass it straight to zeros, reshape or window, or use size(axis) and ndim()");
    }

    private Expr typeFreely(ExpressionTree tree) {
        return switch (tree) {
            case LiteralTree literal -> literal(literal);
            case IdentifierTree _, MemberSelectTree _ -> context.names.value(tree);
            case MethodInvocationTree call -> context.calls.invocation(call);
            case NewClassTree creation -> context.creations.type(creation);
            case UnaryTree unary -> unary(unary);
            case BinaryTree binary -> binary(binary);
            case AssignmentTree assignment -> assignment(assignment);
            case CompoundAssignmentTree update ->
                update(update.getVariable(), operator(update), () -> type(update.getExpression()), false, tree);
            case ConditionalExpressionTree choice ->
                context.operators.conditional(
                        condition(choice.getCondition()),
                        type(choice.getTrueExpression()),
                        type(choice.getFalseExpression()),
                        tree);
            case SwitchExpressionTree choice -> context.switches.expression(choice);
            case TypeCastTree cast -> cast(cast);
            case ArrayAccessTree access -> element(access);
            default -> Unsupported.refuse(tree, context);
        };
    }

    private static Expr literal(LiteralTree literal) {
        if (literal.getKind() == Tree.Kind.NULL_LITERAL) {
            return new Expr.Constant(SpecialType.NULL, Value.undefined(Handle.TENSOR));
        }
        SourceType type = literal.getKind() == Tree.Kind.STRING_LITERAL
                ? ApiType.STRING
                : Primitive.valueOf(literal.getKind().name().replace("_LITERAL", ""));
        return new Expr.Constant(type, Value.constant(type.leaves().getFirst().type(), literal.getValue()));
    }

    /** No array gets this far without an error, which names the cause better. */
    private Expr element(ArrayAccessTree access) {
        return type(access.getExpression()).isInvalid() ? Expr.invalid() : context.doubt(access, "this is no array");
    }

    private Expr unary(UnaryTree tree) {
        ExpressionTree operand = tree.getExpression();
        return switch (tree.getKind()) {
            case PREFIX_INCREMENT -> update(operand, ScalarOp.ADD, () -> ONE, false, tree);
            case PREFIX_DECREMENT -> update(operand, ScalarOp.SUB, () -> ONE, false, tree);
            case POSTFIX_INCREMENT -> update(operand, ScalarOp.ADD, () -> ONE, true, tree);
            case POSTFIX_DECREMENT -> update(operand, ScalarOp.SUB, () -> ONE, true, tree);
            default -> context.operators.unary(tree.getKind(), type(operand), tree);
        };
    }

    private Expr binary(BinaryTree tree) {
        ExpressionTree left = tree.getLeftOperand();
        ExpressionTree right = tree.getRightOperand();
        return switch (tree.getKind()) {
            case CONDITIONAL_AND -> context.operators.conditional(condition(left), condition(right), FALSE, tree);
            case CONDITIONAL_OR -> context.operators.conditional(condition(left), TRUE, condition(right), tree);
            default -> context.operators.binary(operator(tree), type(left), type(right), tree);
        };
    }

    private static ScalarOp operator(Tree tree) {
        return switch (tree.getKind()) {
            case PLUS, PLUS_ASSIGNMENT -> ScalarOp.ADD;
            case MINUS, MINUS_ASSIGNMENT -> ScalarOp.SUB;
            case MULTIPLY, MULTIPLY_ASSIGNMENT -> ScalarOp.MUL;
            case DIVIDE, DIVIDE_ASSIGNMENT -> ScalarOp.DIV;
            case REMAINDER, REMAINDER_ASSIGNMENT -> ScalarOp.REM;
            case LEFT_SHIFT, LEFT_SHIFT_ASSIGNMENT -> ScalarOp.SHL;
            case RIGHT_SHIFT, RIGHT_SHIFT_ASSIGNMENT -> ScalarOp.SHR;
            case UNSIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT_ASSIGNMENT -> ScalarOp.USHR;
            case AND, AND_ASSIGNMENT -> ScalarOp.AND;
            case OR, OR_ASSIGNMENT -> ScalarOp.OR;
            case XOR, XOR_ASSIGNMENT -> ScalarOp.XOR;
            case LESS_THAN -> ScalarOp.LT;
            case LESS_THAN_EQUAL -> ScalarOp.LE;
            case GREATER_THAN -> ScalarOp.GT;
            case GREATER_THAN_EQUAL -> ScalarOp.GE;
            case EQUAL_TO -> ScalarOp.EQ;
            case NOT_EQUAL_TO -> ScalarOp.NE;
            default -> throw new CompilerBug("unknown operator " + tree.getKind());
        };
    }

    private Expr assignment(AssignmentTree tree) {
        Local local = target(tree.getVariable());
        return local == null || local.type() == SpecialType.INVALID
                ? context.failed()
                : context.variables.assign(local, typeAs(tree.getExpression(), local.type()), false);
    }

    private Expr update(ExpressionTree variable, ScalarOp op, Supplier<Expr> operand, boolean givesOld, Tree tree) {
        Local local = target(variable);
        if (local == null) {
            return Expr.invalid();
        }
        Expr result = context.operators.binary(op, new Expr.Read(local, context.at(variable)), operand.get(), tree);
        return context.variables.assign(local, context.operators.convert(result, local.type(), tree), givesOld);
    }

    /** The variable that is assigned, or null after an error. */
    private @Nullable Local target(ExpressionTree written) {
        ExpressionTree tree = withoutParentheses(written);
        if (tree instanceof ArrayAccessTree access) {
            element(access);
            return null;
        }
        if (tree instanceof IdentifierTree identifier) {
            String name = identifier.getName().toString();
            Local local = context.variables.find(name);
            if (local != null) {
                return local;
            }
            if (context.scope.field(null, name) == null) {
                context.doubt(tree, "cannot find symbol " + name);
                return null;
            }
        }
        context.unsupported(
                tree, "an assignment to the field " + tree, "return the value, or set an element of a Tensor");
        return null;
    }

    private Expr cast(TypeCastTree tree) {
        Expr value = type(tree.getExpression());
        try {
            return value.isInvalid()
                    ? value
                    : context.operators.convert(value, context.types.of(tree.getType(), context.scope), tree);
        } catch (Refusal refusal) {
            return context.refuse(tree, refusal);
        }
    }
}
