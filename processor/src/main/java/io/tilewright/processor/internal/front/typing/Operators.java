package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.Folding;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import java.util.List;
import java.util.stream.Stream;

/** Java's rules for operators and conversions. Constant expressions are folded as javac folds them. */
final class Operators {
    private final Context context;

    Operators(Context context) {
        this.context = context;
    }

    /** Converts as an assignment or a cast would. It allows narrowing, since javac rejects that where it must. */
    Expr convert(Expr value, SourceType target, Tree tree) {
        if (value.isInvalid() || target == SpecialType.INVALID) {
            return context.failed();
        }
        if (value.type() == target) {
            return value;
        }
        if (value.type() instanceof Primitive from
                && target instanceof Primitive to
                && from.isNumeric()
                && to.isNumeric()) {
            return apply(ScalarOp.CAST, to, tree, value);
        }
        if (value.type() == SpecialType.NULL && target == ApiType.TENSOR) {
            return new Expr.Constant(target, Value.undefined(Handle.TENSOR));
        }
        if (value.type() == SpecialType.NULL && !(target instanceof Primitive)) {
            return context.unsupported(
                    tree, "null for a " + target, "only a Tensor may be null, so pass a real " + target);
        }
        return context.doubt(tree, "incompatible types: " + value.type() + " is no " + target);
    }

    /** A tile's scalar operand is declared double and rounded to float. Only a long changes on the way through double. */
    Expr toTileOperand(Expr value, Tree tree) {
        Expr exact = value.type() == Primitive.LONG ? convert(value, Primitive.DOUBLE, tree) : value;
        return convert(exact, Primitive.FLOAT, tree);
    }

    Expr unary(Tree.Kind kind, Expr operand, Tree tree) {
        if (operand.type() instanceof Primitive type) {
            if (kind == Tree.Kind.LOGICAL_COMPLEMENT && !type.isNumeric()) {
                return apply(ScalarOp.NOT, type, tree, operand);
            }
            if (kind != Tree.Kind.LOGICAL_COMPLEMENT
                    && (kind == Tree.Kind.BITWISE_COMPLEMENT ? type.isIntegral() : type.isNumeric())) {
                Expr promoted = convert(operand, type.promoted(), tree);
                ScalarOp op = kind == Tree.Kind.UNARY_MINUS ? ScalarOp.NEG : ScalarOp.COMPLEMENT;
                return kind == Tree.Kind.UNARY_PLUS ? promoted : apply(op, type.promoted(), tree, promoted);
            }
        }
        return operand.isInvalid() ? operand : context.doubt(tree, "this operator does not apply to " + operand.type());
    }

    Expr binary(ScalarOp op, Expr left, Expr right, Tree tree) {
        if (left.isInvalid() || right.isInvalid()) {
            return Expr.invalid();
        }
        if (left.type() instanceof Primitive a && right.type() instanceof Primitive b) {
            return onPrimitives(op, left, a, right, b, tree);
        }
        if (op == ScalarOp.ADD && (left.type() == ApiType.STRING || right.type() == ApiType.STRING)) {
            return concatenate(left, right, tree);
        }
        if (op != ScalarOp.EQ && op != ScalarOp.NE) {
            return badOperands(op, left, right, tree);
        }
        if (left.type() == right.type() && left.type().isEnum()) {
            return apply(op, Primitive.BOOLEAN, tree, left, right);
        }
        if (left.type() == SpecialType.NULL || right.type() == SpecialType.NULL) {
            return nullTest(op, left.type() == SpecialType.NULL ? right : left, tree);
        }
        return context.unsupported(
                tree,
                op.symbol() + " on " + left.type() + " and " + right.type(),
                "compare scalars such as sizes, use eq or ne on tiles, or pass a boolean");
    }

    private Expr nullTest(ScalarOp op, Expr operand, Tree tree) {
        if (operand.type() instanceof Primitive) {
            return context.doubt(tree, "a " + operand.type() + " cannot be null");
        }
        if (operand.type() != ApiType.TENSOR) {
            return context.unsupported(
                    tree,
                    op.symbol() + " on " + operand.type() + " and null",
                    "only a Tensor may be null, so remove the test");
        }
        Expr isNull = new Expr.Arithmetic(TensorOp.IS_NULL, Primitive.BOOLEAN, List.of(operand), context.at(tree));
        return op == ScalarOp.EQ ? isNull : apply(ScalarOp.NOT, Primitive.BOOLEAN, tree, isNull);
    }

    private Expr onPrimitives(ScalarOp op, Expr left, Primitive a, Expr right, Primitive b, Tree tree) {
        boolean numbers = a.isNumeric() && b.isNumeric();
        boolean integers = a.isIntegral() && b.isIntegral();
        boolean booleans = !a.isNumeric() && !b.isNumeric();
        boolean applies = switch (op) {
            case SHL, SHR, USHR -> integers;
            case AND, OR, XOR -> integers || booleans;
            case EQ, NE -> numbers || booleans;
            default -> numbers;
        };
        if (!applies) {
            return badOperands(op, left, right, tree);
        }
        Primitive common = booleans ? Primitive.BOOLEAN : a.promotedWith(b);
        return switch (op) {
            case SHL, SHR, USHR ->
                apply(op, a.promoted(), tree, convert(left, a.promoted(), tree), convert(right, b.promoted(), tree));
            case LT, LE, GT, GE, EQ, NE ->
                apply(op, Primitive.BOOLEAN, tree, convert(left, common, tree), convert(right, common, tree));
            default -> apply(op, common, tree, convert(left, common, tree), convert(right, common, tree));
        };
    }

    private Expr badOperands(ScalarOp op, Expr left, Expr right, Tree tree) {
        return context.doubt(tree, op.symbol() + " does not apply to " + left.type() + " and " + right.type());
    }

    private Expr concatenate(Expr left, Expr right, Tree tree) {
        if (left instanceof Expr.Constant a && right instanceof Expr.Constant b && isText(a) && isText(b)) {
            return new Expr.Constant(
                    ApiType.STRING, Value.constant(Handle.STRING, a.value().toString() + b.value()));
        }
        return context.unsupported(tree, "a string that is built at run time", "give require a constant message");
    }

    private static boolean isText(Expr.Constant constant) {
        return constant.type() instanceof Primitive || constant.type() == ApiType.STRING;
    }

    Expr conditional(Expr condition, Expr yes, Expr no, Tree tree) {
        if (condition.isInvalid() || yes.isInvalid() || no.isInvalid()) {
            return Expr.invalid();
        }
        SourceType type = conditionalType(yes, no);
        Expr first = convert(yes, type, tree);
        Expr second = convert(no, type, tree);
        if (first.isInvalid() || second.isInvalid()) {
            return Expr.invalid();
        }
        if (type instanceof SpecialType) {
            return type == SpecialType.NULL
                    ? context.unsupported(tree, "a choice between nulls", "write null")
                    : context.doubt(tree, "?: cannot give " + type);
        }
        if (condition instanceof Expr.Constant known
                && first instanceof Expr.Constant
                && second instanceof Expr.Constant) {
            return known.value().equals(Value.TRUE) ? first : second;
        }
        return new Expr.Conditional(condition, first, second, type, context.at(tree));
    }

    private static SourceType conditionalType(Expr yes, Expr no) {
        if (yes.type() == no.type() || !(yes.type() instanceof Primitive a && no.type() instanceof Primitive b)) {
            return yes.type() == SpecialType.NULL ? no.type() : yes.type();
        }
        if (fits(no, a) || (a == Primitive.SHORT && b == Primitive.BYTE)) {
            return a;
        }
        return fits(yes, b) || (a == Primitive.BYTE && b == Primitive.SHORT) ? b : a.promotedWith(b);
    }

    static boolean fits(Expr value, Primitive narrow) {
        return value instanceof Expr.Constant constant
                && constant.value().constant() instanceof Integer n
                && switch (narrow) {
                    case BYTE -> n == n.byteValue();
                    case SHORT -> n == n.shortValue();
                    case CHAR -> n == (char) n.intValue();
                    default -> false;
                };
    }

    private Expr apply(ScalarOp op, Primitive type, Tree tree, Expr... operands) {
        if (Stream.of(operands).allMatch(Expr.Constant.class::isInstance)) {
            List<Value> values = Stream.of(operands)
                    .map(operand -> ((Expr.Constant) operand).value())
                    .toList();
            Value folded = Folding.fold(op, type.scalar(), values);
            if (folded != null) {
                return new Expr.Constant(type, folded);
            }
        }
        return new Expr.Arithmetic(op, type, List.of(operands), context.at(tree));
    }
}
