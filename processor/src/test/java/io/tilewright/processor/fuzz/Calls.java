package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Scope.Kind;
import io.tilewright.processor.fuzz.Variable.Shape;
import java.util.function.Function;

/** Writes new helpers and kernels, and calls of them. */
final class Calls {
    private static final int DEEPEST = 3;

    private Calls() {}

    /** Null if the program is large enough, as for the other calls. */
    static Value tile(Scope caller, Real real, Shape shape) {
        if (!hasRoom(caller)) {
            return null;
        }
        double bound = caller.program.anyBound();
        Scope body = caller.helperBody();
        finish(
                body,
                scope -> new Tiles(scope, real)
                        .of(shape, 1)
                        .fitting(bound, scope.dice)
                        .code());
        return new Value(caller.call(body, false, real.type), real, bound, bound == Value.WIDE);
    }

    static String scalar(Scope caller, String type) {
        if (!hasRoom(caller)) {
            return null;
        }
        boolean kernel = caller.dice.percent(50);
        Scope body = kernel ? caller.kernelBody(calleeKind(caller)) : caller.helperBody();
        finish(body, scope -> new Scalars(scope).of(type, 2));
        return caller.call(body, kernel, type);
    }

    /** A statement that calls a void method. */
    static boolean procedure(Scope caller) {
        boolean kernel = caller.host() || caller.dice.percent(40);
        Scope body = kernel ? caller.kernelBody(calleeKind(caller)) : caller.helperBody();
        new Statements(body).block(caller.dice.between(1, 5));
        if (!body.host()) {
            new Stores(body).store();
        }
        return caller.line("%s;", caller.call(body, kernel, "void"));
    }

    static Kind calleeKind(Scope caller) {
        if (caller.host() && caller.depth < DEEPEST && caller.dice.percent(15)) {
            return Kind.HostKernel;
        }
        return caller.kind != Kind.VectorKernel && caller.dice.percent(65) ? Kind.CubeKernel : Kind.VectorKernel;
    }

    private static boolean hasRoom(Scope caller) {
        return caller.depth <= DEEPEST && !caller.onElements && caller.program.spend();
    }

    private static void finish(Scope body, Function<Scope, String> result) {
        body.exit = scope -> "return " + result.apply(scope) + ";";
        new Statements(body).block(body.dice.between(0, 3));
        if (body.dice.percent(50)) {
            new ControlFlow(body).leave();
        }
        body.lines.add(body.exit.apply(body));
    }
}
