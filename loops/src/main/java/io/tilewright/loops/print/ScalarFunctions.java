package io.tilewright.loops.print;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The functions that a class's scalar code calls. Each is printed once, from the builder that vector code pastes in. */
final class ScalarFunctions implements Function<Expr.Call, String> {
    static final String CLASS = "Functions";

    private final Set<List<Object>> known = new HashSet<>();
    private final Deque<Expr.Call> unwritten = new ArrayDeque<>();

    /** Notes a call, and returns the method that it means. */
    @Override
    public String apply(Expr.Call call) {
        if (known.add(List.of(
                call.function().name(),
                call.arguments().stream().map(Expr::type).toList()))) {
            unwritten.add(call);
        }
        return CLASS + "." + call.function().name();
    }

    boolean isEmpty() {
        return unwritten.isEmpty();
    }

    void writeTo(Lines lines, Imports imports) {
        for (boolean first = true; !unwritten.isEmpty(); first = false) {
            new MethodPrinter(procedure(unwritten.pop()), imports, new VectorConstants(imports), this)
                    .writeScalar(first ? lines : lines.blank());
        }
    }

    private static Procedure procedure(Expr.Call call) {
        Procedure.Builder method = new Procedure.Builder(call.function().name());
        List<Expr> parameters = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            parameters.add(method.scalar(parameters.isEmpty() ? "x" : "y", argument));
        }
        return method.build(
                body -> body.add(new Stmt.Return(call.function().builder().build(body, parameters))));
    }
}
