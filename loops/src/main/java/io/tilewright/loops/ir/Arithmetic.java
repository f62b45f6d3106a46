package io.tilewright.loops.ir;

import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Operators.Comparison;
import io.tilewright.loops.ir.Operators.Unary;

/** Builds expressions from an expression. A number takes the lane of the expression that it meets. */
public interface Arithmetic {
    Expr self();

    default Expr constant(Number value) {
        return Expr.Constant.of(self().type().lane(), value);
    }

    default Expr with(Binary operator, Expr right) {
        return new Expr.Binary(operator, self(), right);
    }

    default Expr compare(Comparison operator, Expr right) {
        return new Expr.Compare(operator, self(), right);
    }

    default Expr add(Expr right) {
        return with(Binary.ADD, right);
    }

    default Expr add(Number right) {
        return add(constant(right));
    }

    default Expr sub(Expr right) {
        return with(Binary.SUB, right);
    }

    default Expr sub(Number right) {
        return sub(constant(right));
    }

    default Expr mul(Expr right) {
        return with(Binary.MUL, right);
    }

    default Expr mul(Number right) {
        return mul(constant(right));
    }

    default Expr div(Expr right) {
        return with(Binary.DIV, right);
    }

    default Expr div(Number right) {
        return div(constant(right));
    }

    default Expr rem(Expr right) {
        return with(Binary.REM, right);
    }

    default Expr rem(Number right) {
        return rem(constant(right));
    }

    default Expr min(Expr right) {
        return with(Binary.MIN, right);
    }

    default Expr min(Number right) {
        return min(constant(right));
    }

    default Expr max(Expr right) {
        return with(Binary.MAX, right);
    }

    default Expr max(Number right) {
        return max(constant(right));
    }

    default Expr and(Expr right) {
        return with(Binary.AND, right);
    }

    default Expr and(Number right) {
        return and(constant(right));
    }

    default Expr or(Expr right) {
        return with(Binary.OR, right);
    }

    default Expr or(Number right) {
        return or(constant(right));
    }

    default Expr xor(Expr right) {
        return with(Binary.XOR, right);
    }

    default Expr xor(Number right) {
        return xor(constant(right));
    }

    default Expr shiftLeft(Expr right) {
        return with(Binary.SHIFT_LEFT, right);
    }

    default Expr shiftLeft(Number right) {
        return shiftLeft(constant(right));
    }

    default Expr shiftRight(Expr right) {
        return with(Binary.SHIFT_RIGHT, right);
    }

    default Expr shiftRight(Number right) {
        return shiftRight(constant(right));
    }

    default Expr shiftRightUnsigned(Expr right) {
        return with(Binary.SHIFT_RIGHT_UNSIGNED, right);
    }

    default Expr shiftRightUnsigned(Number right) {
        return shiftRightUnsigned(constant(right));
    }

    default Expr rotateLeft(int distance) {
        return with(Binary.ROTATE_LEFT, constant(distance));
    }

    default Expr lt(Expr right) {
        return compare(Comparison.LT, right);
    }

    default Expr lt(Number right) {
        return lt(constant(right));
    }

    default Expr le(Expr right) {
        return compare(Comparison.LE, right);
    }

    default Expr le(Number right) {
        return le(constant(right));
    }

    default Expr gt(Expr right) {
        return compare(Comparison.GT, right);
    }

    default Expr gt(Number right) {
        return gt(constant(right));
    }

    default Expr ge(Expr right) {
        return compare(Comparison.GE, right);
    }

    default Expr ge(Number right) {
        return ge(constant(right));
    }

    default Expr eq(Expr right) {
        return compare(Comparison.EQ, right);
    }

    default Expr eq(Number right) {
        return eq(constant(right));
    }

    default Expr ne(Expr right) {
        return compare(Comparison.NE, right);
    }

    default Expr ne(Number right) {
        return ne(constant(right));
    }

    default Expr neg() {
        return new Expr.Unary(Unary.NEG, self());
    }

    default Expr abs() {
        return new Expr.Unary(Unary.ABS, self());
    }

    default Expr sqrt() {
        return new Expr.Unary(Unary.SQRT, self());
    }

    default Expr not() {
        return new Expr.Unary(Unary.NOT, self());
    }

    default Expr bitCount() {
        return new Expr.Unary(Unary.BIT_COUNT, self());
    }

    default Expr fma(Expr right, Expr addend) {
        return new Expr.Fma(self(), right, addend);
    }

    default Expr fma(Number right, Expr addend) {
        return fma(constant(right), addend);
    }

    default Expr fma(Number right, Number addend) {
        return fma(constant(right), constant(addend));
    }

    /** Of a mask: one value where it holds, and another where it does not. */
    default Expr select(Expr yes, Expr no) {
        return new Expr.Select(self(), yes, no);
    }

    default Expr select(Number yes, Expr no) {
        return select(no.constant(yes), no);
    }

    default Expr to(Lane lane) {
        return self().type().lane() == lane ? self() : new Expr.Convert(lane, self());
    }

    default Expr reinterpret() {
        return self() instanceof Expr.Reinterpret(Expr operand) ? operand : new Expr.Reinterpret(self());
    }
}
