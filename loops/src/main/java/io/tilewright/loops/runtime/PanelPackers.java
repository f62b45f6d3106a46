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

/** Writes the loops that copy a block of B from an array into the panels that microkernels read, and a strip of A. */
final class PanelPackers {
    /** So many rows are taken across all the panels at a time, which reads close to the order of memory. */
    private static final int BAND = 16;

    private PanelPackers() {}

    static String className(Lane lane, int panelVectors) {
        return lane + "PackerOf" + panelVectors;
    }

    static void write(Lane lane, int panelVectors, int stripRows, Sources sources) {
        LoopClass type = new LoopClass(Matrix.PACKAGE, className(lane, panelVectors), true)
                .extending(Matrix.PACKAGE + ".Packer");
        dispatch(type, Format.of(lane), "fill", "panelStride", "depth", "panels");
        dispatch(type, Format.of(lane), "turn", "depth", "cols");
        Expr width = Microkernels.panelWidth(lane, panelVectors);
        Matrix.KINDS.forEach(kind -> type.add(fill(lane, width, kind)).add(turn(lane, width, kind)));
        type.addMember(lines -> Matrix.override(
                        type,
                        lines,
                        "void copyStrip(Object from, int at, int down, Object to, int toAt, int toDown, int rows, int depth)")
                .statement("strip(" + Matrix.cast(Format.of(lane), "from") + ", at, down, "
                        + Matrix.cast(Format.of(lane), "to") + ", toAt, toDown, rows, depth)")
                .close());
        type.add(strip(lane, stripRows));
        sources.add(type, "Fills panels of " + panelVectors + " vectors of " + lane + ".");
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

    private static Procedure fill(Lane lane, Expr width, Kind kind) {
        Procedure.Builder method = new Procedure.Builder(Matrix.method("fill", kind));
        Matrix from = Matrix.declare(method, "from", lane);
        Matrix to = Matrix.withStride(method, "to", lane, kind, width);
        Expr panelStride = method.scalar("panelStride", Expr.of(2048));
        Expr depth = method.size("depth", Procedure.SOME_LENGTH.min(BAND + 4));
        Expr panels = method.size("panels", Procedure.SOME_COUNT);
        return method.build(
                depth.mul(panels).mul(width),
                all -> all.loop("first", Expr.of(0), depth, Expr.of(BAND), (band, first) -> {
                    Expr end = band.let("end", depth.min(first.add(BAND)));
                    band.loop(
                            "panel",
                            panels,
                            (each, panel) -> each.loop("k", first, end, Expr.of(1), (row, k) -> {
                                Expr source = row.let("source", from.row(k).add(panel.mul(width)));
                                Expr target = row.let("target", to.memory().advance(to.row(k), panel.mul(panelStride)));
                                row.run(
                                        width,
                                        Stmt.Edge.WHOLE,
                                        (body, i) -> body.store(
                                                to.memory().at(target, i),
                                                from.memory().at(source, i).load()));
                            }));
                }));
    }

    /** The rows are read side by side, so that their misses in the cache overlap. Rows to spare repeat the last one. */
    private static Procedure strip(Lane lane, int stripRows) {
        Procedure.Builder method = new Procedure.Builder("strip");
        Matrix from = Matrix.declare(method, "from", lane);
        Matrix to = Matrix.declare(method, "to", lane);
        Expr rows = method.size("rows", Procedure.SOME_COUNT.mul(2));
        Expr depth = method.size("depth", Procedure.SOME_LENGTH.max(Expr.LANES));
        return method.build(all -> {
            List<Expr> sources = new ArrayList<>();
            List<Expr> targets = new ArrayList<>();
            for (int i = 0; i < stripRows; i++) {
                sources.add(all.let("source" + i, from.row(rows.sub(1).min(i))));
                targets.add(all.let("target" + i, to.row(Expr.of(i))));
            }
            all.run(depth, Stmt.Edge.RAGGED, (body, k) -> {
                for (int i = 0; i < stripRows; i++) {
                    body.store(
                            to.memory().at(targets.get(i), k),
                            from.memory().at(sources.get(i), k).load());
                }
            });
        });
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
