package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.GridOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the grids and {@code concurrently}. */
final class Launches {
    private static final Map<String, GridOp> FOLDS =
            Map.of("gridSum", GridOp.SUM, "gridMax", GridOp.MAX, "gridMin", GridOp.MIN);

    private final Translation translation;
    private int grids;
    private int currentGrid;
    private boolean automatic;

    Launches(Translation translation) {
        this.translation = translation;
    }

    static boolean isLaunch(String name) {
        return name.equals("grid") || name.equals("concurrently") || FOLDS.containsKey(name);
    }

    /** A number for the grid whose body is being built, or 0 outside all. */
    int currentGrid() {
        return currentGrid;
    }

    /** Whether the body being built decides a block size, for which all of it must be in sight. */
    boolean inAutomaticGrid() {
        return currentGrid != 0 && automatic;
    }

    /** Returns the call's result, if it has one. */
    List<Value> build(Expr.ApiCall call, Location at) {
        if (call.name().equals("concurrently")) {
            List<Op> stages =
                    translation.region(at, () -> call.arguments().forEach(stage -> stage((Expr.Lambda) stage)));
            add(Control.CONCURRENTLY, List.of(), List.of(), stages, at);
            return List.of();
        }
        grid(call.arguments(), at);
        GridOp fold = FOLDS.get(call.name());
        return fold == null ? List.of() : List.of(translation.value(fold, Scalar.DOUBLE, at, List.of()));
    }

    private void grid(List<Expr> arguments, Location at) {
        Expr.Lambda lambda = (Expr.Lambda) arguments.getLast();
        List<List<Value>> written = new ArrayList<>();
        for (Expr argument : arguments.subList(0, arguments.size() - 1)) {
            written.add(translation.expressions.evaluate(argument));
        }
        List<Blocks> axes = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            axes.add(
                    arguments.get(i).type() == ApiType.RANGE
                            ? Blocks.automatic(
                                    written.get(i), lambda.parameters().get(i), at, translation)
                            : Blocks.of(written.get(i)));
        }
        List<Value> indices = lambda.parameters().stream().map(Blocks::indexFor).toList();
        currentGrid = ++grids;
        automatic = arguments.stream().anyMatch(axis -> axis.type() == ApiType.RANGE);
        List<Op> ops = body(lambda, at, () -> {
            for (int i = 0; i < axes.size(); i++) {
                translation.flow.assign(lambda.parameters().get(i), axes.get(i).block(indices.get(i), at, translation));
            }
        });
        currentGrid = 0;
        add(Control.GRID, axes.stream().map(Blocks::count).toList(), indices, ops, at);
    }

    private void stage(Expr.Lambda lambda) {
        Location at = translation.inliner.locate(lambda.at());
        translation.fifos.markWritten(lambda.body());
        add(Control.STAGE, List.of(), List.of(), body(lambda, at, () -> {}), at);
    }

    /** A lambda can assign no variable from outside, so nothing of its flow is kept. */
    private List<Op> body(Expr.Lambda lambda, Location at, Runnable prologue) {
        Flow outer = translation.flow;
        translation.flow = outer.copy();
        List<Op> ops = translation.region(at, () -> {
            prologue.run();
            translation.statements.build(lambda.body());
            List<Value> result = translation.flow.variables.get(lambda.result());
            if (result != null && lambda.result().type() == Primitive.DOUBLE) {
                translation.effect(GridOp.RESULT, at, result);
            }
        });
        translation.flow = outer;
        return ops;
    }

    private void add(Control kind, List<Value> operands, List<Value> params, List<Op> ops, Location at) {
        translation.add(new Op(kind, operands, List.of(), List.of(new Region(params, ops, List.of())), at));
    }
}
