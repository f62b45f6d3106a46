package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;

/** Writes the loops that copy a block of B from an array into the panels that microkernels read. */
final class PanelPackers {
    private static final String PACKAGE = "io.tilewright.internal.memory";

    /** The cache lines in the runtime's {@code PanelPacker.GROUP_BYTES}. The widest panel has as many in a row. */
    private static final int LINES = 4;

    private PanelPackers() {}

    static void writeTo(Sources sources) {
        LoopClass table = new LoopClass(PACKAGE, "PanelPackers", false);
        String type = table.imports().type("io.tilewright.DType");
        table.addMember(lines -> {
            lines.open("static PanelPacker of(" + type + " type, int panelVectors)");
            for (Lane lane : List.of(Lane.F32, Lane.F64)) {
                for (int panelVectors : List.of(2, 4)) {
                    lines.statement("if (type == " + type + "." + lane + " && panelVectors == " + panelVectors
                            + ") return " + write(lane, panelVectors, sources) + ".INSTANCE");
                }
            }
            lines.statement("throw new IllegalArgumentException(\"there is no packer for \" + type)")
                    .close();
        });
        sources.add(table, "Finds the packer for a type and a width of panels.");
    }

    /** Returns the class's name. */
    private static String write(Lane lane, int panelVectors, Sources sources) {
        String name = lane + "PackerOf" + panelVectors;
        LoopClass type = new LoopClass(PACKAGE, name, true).extending(PACKAGE + ".PanelPacker");
        dispatch(type, Format.of(lane), "fill", "panelStride", "depth", "cols");
        dispatch(type, Format.of(lane), "turn", "depth", "cols");
        Expr width = Microkernels.panelWidth(lane, panelVectors);
        Matrix.KINDS.forEach(kind -> type.add(fill(lane, width, kind)).add(turn(lane, width, kind)));
        sources.add(type, "Fills panels of " + panelVectors + " vectors of " + lane + ".");
        return name;
    }

    private static void dispatch(LoopClass type, Format format, String name, String... sizes) {
        type.addMember(lines -> {
            Matrix.override(
                    type,
                    lines,
                    "void " + name + "(Object from, int at, int down, " + Matrix.storage(type) + " to, long toAt, int "
                            + String.join(", int ", sizes) + ")");
            for (Kind kind : Matrix.KINDS) {
                lines.statement(Matrix.branch("to", kind) + Matrix.method(name, kind) + "("
                        + Matrix.cast(format, "from") + ", at, down, "
                        + Matrix.arguments("to", "toAt", format, kind) + ", "
                        + String.join(", ", sizes) + ")");
            }
            lines.close();
        });
    }

    /** Goes down the rows with a group of columns. The last group may overlap the one before it. */
    private static Procedure fill(Lane lane, Expr width, Kind kind) {
        int line = Microkernels.CACHE_LINE / lane.bytes();
        Expr group = Expr.of(LINES * line);
        Procedure.Builder method = new Procedure.Builder(Matrix.method("fill", kind));
        Matrix from = Matrix.declare(method, "from", lane);
        Matrix to = Matrix.withStride(method, "to", lane, kind, width);
        Expr panelStride = method.scalar("panelStride", Expr.of(1024));
        Expr depth = method.size("depth", Procedure.SOME_LENGTH.min(20));
        Expr cols = method.size("cols", Procedure.SOME_COUNT.min(2).mul(group));
        return method.build(all -> all.loop("col", Expr.of(0), cols, group, (each, col) -> {
            Expr first = each.let("first", col.min(cols.sub(group)));
            Matrix panels = to.moved("panels", first.div(width).mul(panelStride), each);
            List<Matrix> targets = new ArrayList<>();
            for (int i = 0; i < LINES; i++) {
                Expr j = Expr.of(i * line);
                targets.add(
                        panels.moved("line" + i, j.div(width).mul(panelStride).add(j.and(width.sub(1))), each));
            }
            each.loop("k", depth, (row, k) -> {
                Expr source = row.let("source", from.row(k).add(first));
                row.run(Expr.of(line), Stmt.Edge.WHOLE, (body, j) -> {
                    List<Expr> values = new ArrayList<>();
                    for (int i = 0; i < LINES; i++) {
                        values.add(body.let(
                                "x" + i,
                                from.memory()
                                        .at(source, j)
                                        .plus(Expr.of(i * line))
                                        .load()));
                    }
                    for (int i = 0; i < LINES; i++) {
                        body.store(to.memory().at(targets.get(i).row(k), j), values.get(i));
                    }
                });
            });
        }));
    }

    /** The squares at a ragged edge overlap those before them. */
    private static Procedure turn(Lane lane, Expr width, Kind kind) {
        Procedure.Builder method = new Procedure.Builder(Matrix.method("turn", kind));
        Matrix from = Matrix.declare(method, "from", lane);
        Matrix to = Matrix.withStride(method, "to", lane, kind, width);
        Expr depth = method.size("depth", Procedure.SOME_COUNT.mul(Expr.LANES));
        Expr cols = method.size("cols", Procedure.SOME_COUNT.min(2).mul(Expr.LANES));
        return method.build(all -> all.loop("col", Expr.of(0), cols, Expr.LANES, (band, col) -> {
            Expr j = band.let("j", col.min(cols.sub(Expr.LANES)));
            band.loop("row", Expr.of(0), depth, Expr.LANES, (body, row) -> {
                Expr k = body.let("k", row.min(depth.sub(Expr.LANES)));
                Expr source = body.let("source", from.row(j).add(k));
                Expr target = body.let("target", to.memory().advance(to.row(k), j));
                body.add(new Stmt.Transpose(
                        from.memory().at(source), from.down(), to.memory().at(target), width));
            });
        }));
    }
}
