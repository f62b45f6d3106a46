package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import java.util.List;

/** Pastes each function of a varying value in, since a vector that crossed a call would be boxed. */
final class ExpandFunctions extends Rewriter {
    @Override
    Expr expression(Expr expr, Body out) {
        Expr rewritten = super.expression(expr, out);
        if (rewritten instanceof Expr.Patch && rewritten.type().varying()) {
            // It needs statements of its own.
            return out.let("patched", rewritten);
        }
        if (!(rewritten instanceof Expr.Call call) || !call.type().varying()) {
            return rewritten;
        }
        List<Expr> arguments =
                call.arguments().stream().map(value -> out.shared("x", value)).toList();
        Body pasted = new Body();
        Expr result = call.function().builder().build(pasted, arguments);
        out.addAll(rewrite(pasted.build()));
        return expression(result, out);
    }
}
