package io.tilewright.processor.internal.emit.functions;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.google.testing.compile.JavaFileObjects;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import io.tilewright.processor.testing.Compiled;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Compiles a loop for each of some functions, and runs its vector form and its scalar form, whatever its gate says. */
final class BothForms {
    private final Lane lane;
    private final Compiled program;

    BothForms(Lane lane, Map<String, BinaryOperator<Expr>> functions) {
        LoopClass loops = new LoopClass("", "Sweep", true);
        Format format = Format.of(lane);
        functions.forEach((name, code) -> {
            Procedure.Builder method = new Procedure.Builder(name);
            Memory xs = method.array("xs", format);
            Memory ys = method.array("ys", format);
            Memory results = method.array("results", format);
            Expr length = method.size("length", Procedure.SOME_LENGTH);
            loops.add(method.build(body -> body.run(length, Stmt.Edge.WHOLE, (each, i) -> {
                Expr x = each.let("x", xs.at(Expr.of(0), i).load());
                Expr y = each.let("y", ys.at(Expr.of(0), i).load());
                each.store(results.at(Expr.of(0), i), code.apply(x, y));
            })));
        });
        this.lane = lane;
        program = Compiled.withoutWarnings(JavaFileObjects.forSourceString("Sweep", loops.text("", "Functions.")));
    }

    /** The results, on which both forms must agree. The inputs must fit the lane, and fill whole vectors. */
    double[] apply(String function, double[] xs, double[] ys) {
        double[] results = run("Sweep$Vectors", function, xs, ys);
        assertArrayEquals(results, run("Sweep$Scalars", function, xs, ys), function);
        return results;
    }

    private double[] run(String form, String function, double[] xs, double[] ys) {
        double[] results = new double[xs.length];
        if (lane == Lane.F64) {
            program.callIn(form, function, xs, ys, results, xs.length);
        } else {
            float[] floats = new float[xs.length];
            program.callIn(form, function, narrowed(xs), narrowed(ys), floats, xs.length);
            Arrays.setAll(results, i -> floats[i]);
        }
        return results;
    }

    private static float[] narrowed(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }
}
