package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.ir.Trees;
import java.util.List;

/** Copies statements, letting a pass replace some of them and some expressions. */
abstract class Rewriter {
    final Procedure rewrite(Procedure procedure) {
        return procedure.withBody(rewrite(procedure.body()));
    }

    final List<Stmt> rewrite(List<Stmt> block) {
        Body out = new Body();
        block.forEach(stmt -> statement(stmt, out));
        return out.build();
    }

    /** Adds what stands for a statement. */
    void statement(Stmt stmt, Body out) {
        out.add(Trees.map(stmt, expr -> expression(expr, out), this::rewrite));
    }

    /** What stands for an expression. Steps that it needs go to {@code out}, ahead of its statement. */
    Expr expression(Expr expr, Body out) {
        return Trees.mapOperands(expr, operand -> expression(operand, out));
    }
}
