package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Builds {@code grid} and {@code concurrently}. */
final class Launches {
    private final Translation translation;
    private int grids;
    private int currentGrid;

    Launches(Translation translation) {
        this.translation = translation;
    }

    static boolean isLaunch(String name) {
        return name.equals("grid") || name.equals("concurrently");
    }

    /** A number for the grid whose body is being built, or 0 outside all. */
    int currentGrid() {
        return currentGrid;
    }

    void build(Expr.ApiCall call, Location at) {
        if (call.name().equals("grid")) {
            grid(call.arguments(), at);
        } else {
            List<Op> stages =
                    translation.region(at, () -> call.arguments().forEach(stage -> stage((Expr.Lambda) stage)));
            add(Control.CONCURRENTLY, List.of(), List.of(), stages, at);
        }
    }

    private void grid(List<Expr> arguments, Location at) {
        Expr.Lambda lambda = (Expr.Lambda) arguments.getLast();
        List<Blocks> axes = new ArrayList<>();
        for (Expr argument : arguments.subList(0, arguments.size() - 1)) {
            axes.add(Blocks.of(translation.expressions.evaluate(argument)));
        }
        List<Value> indices = lambda.parameters().stream().map(Blocks::indexFor).toList();
        currentGrid = ++grids;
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
        });
        translation.flow = outer;
        return ops;
    }

    private void add(Control kind, List<Value> operands, List<Value> params, List<Op> ops, Location at) {
        translation.add(new Op(kind, operands, List.of(), List.of(new Region(params, ops, List.of())), at));
    }
}
