package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Writes matmul's microkernels, which multiply a few rows of A by a few vectors' worth of B's columns with the sums in
 * registers. Each sum starts at zero and runs over k in order, so its bits do not depend on the kernel's shape.
 */
final class Microkernels {
    /** Panels are four vectors wide with 32 registers, and two with 16. For each width, the best kernel comes first. */
    private static final List<Shape> TABLE = List.of(
            new Shape(Lane.F32, 6, 4, 4),
            new Shape(Lane.F32, 5, 4, 4),
            new Shape(Lane.F32, 4, 4, 4),
            new Shape(Lane.F32, 6, 2, 4),
            new Shape(Lane.F32, 6, 2, 2),
            new Shape(Lane.F32, 5, 2, 2),
            new Shape(Lane.F32, 4, 2, 2),
            new Shape(Lane.F64, 6, 4, 4),
            new Shape(Lane.F64, 6, 2, 2),
            new Shape(Lane.F64, 5, 2, 2),
            new Shape(Lane.F64, 4, 2, 2));

    static final int CACHE_LINE = 64;

    /** The most of K that a copy of A holds. Its rows are a cache line longer, and so fall in different cache sets. */
    private static final int COPIED_DEPTH = 768;

    private record Shape(Lane lane, int rows, int vectors, int panelVectors) {
        String className() {
            return lane + "Kernel" + rows + "x" + vectors + "Of" + panelVectors;
        }

        /** Whether C2, which loads all of a step's elements of A first, would have to spill sums. */
        boolean isTight() {
            return rows * vectors + vectors + rows > 8 * panelVectors;
        }

        /** Short vectors leave little room for other instructions, above all on a core that another hardware thread shares. */
        boolean pairsSteps() {
            return panelVectors == 2;
        }

        /** An index for each row would make C2 spill sums, so it reads a copy of A at constant offsets. It has no register to count rows in, and takes only whole strips. */
        boolean copiesA() {
            return isTight() && pairsSteps();
        }

        int copyStride() {
            return copiesA() ? COPIED_DEPTH + CACHE_LINE / lane.bytes() : 0;
        }
    }

    private final Shape shape;
    private final Matrix a;
    private final Matrix b;
    private final Matrix c;
    private final Expr adds;
    private final Expr rows;
    private final Expr depth;
    private final Expr panels;
    private final Expr panelStride;
    private final Procedure.Builder method;

    private Microkernels(Shape shape, Kind kind) {
        this.shape = shape;
        method = new Procedure.Builder(Matrix.method("multiply", kind));
        // C2 needs the first parameter's register for its traps, and spills that parameter even inside a loop.
        c = Matrix.declare(method, "c", shape.lane);
        adds = method.scalar("adds", Procedure.SOME_COUNT.and(1));
        a = shape.copiesA()
                ? Matrix.withStride(method, "a", shape.lane, Kind.ARRAY, Expr.of(shape.copyStride()))
                : Matrix.declare(method, "a", shape.lane);
        b = Matrix.withStride(method, "b", shape.lane, kind, panelWidth(shape.lane, shape.panelVectors));

        rows = shape.copiesA() ? Expr.of(shape.rows) : method.scalar("rows", Procedure.SOME_COUNT.mul(2));
        depth = method.size("depth", Procedure.SOME_LENGTH);
        panels = method.size("panels", Procedure.SOME_COUNT);
        panelStride = method.scalar("panelStride", Expr.of(0));
    }

    /** As the runtime's {@code PanelLayout} has it. */
    static Expr panelWidth(Lane lane, int panelVectors) {
        return Expr.LANES.mul(panelVectors).max(CACHE_LINE / lane.bytes());
    }

    static void writeTo(Sources sources) {
        TABLE.forEach(shape -> write(shape, sources));
        LoopClass table = new LoopClass(Matrix.PACKAGE, "Microkernels", false);
        String type = table.imports().type("io.tilewright.DType");
        List<Shape> best = TABLE.stream()
                .filter(shape -> family(shape).getFirst().equals(shape))
                .toList();

        table.addMember(lines -> {
            lines.open("static KernelFamily of(" + type + " type, int panelVectors)");
            for (Shape first : best) {
                StringBuilder members = new StringBuilder();
                for (Shape shape : family(first)) {
                    members.append(", %s.INSTANCE.shaped(type, %s, %s, %s)"
                            .formatted(shape.className(), shape.rows, shape.vectors, shape.copyStride()));
                }
                lines.statement("if (type == " + type + "." + first.lane + " && panelVectors == " + first.panelVectors
                        + ") return new KernelFamily(type" + members + ")");
            }
            lines.statement("throw new IllegalArgumentException(\"there is no microkernel for \" + type)")
                    .close();
        });
        sources.add(table, "Finds the microkernels for a type and a width of panels.");
    }

    private static List<Shape> family(Shape member) {
        return TABLE.stream()
                .filter(shape -> shape.lane == member.lane && shape.panelVectors == member.panelVectors)
                .toList();
    }

    private static void write(Shape shape, Sources sources) {
        LoopClass type =
                new LoopClass(Matrix.PACKAGE, shape.className(), true).extending(Matrix.PACKAGE + ".Microkernel");
        Format format = Format.of(shape.lane);
        type.addMember(lines -> {
            Matrix.override(type, lines, "void run(Strip strip, long bAt, Object c, int cAt, int cDown, int panels)");
            for (Kind kind : Matrix.KINDS) {
                lines.statement(Matrix.branch("strip.b", kind)
                        + Matrix.method("multiply", kind)
                        + "(" + Matrix.cast(format, "c") + ", cAt, cDown, strip.adds ? 1 : 0, "
                        + Matrix.cast(format, "strip.a") + ", strip.aAt, "
                        + (shape.copiesA() ? "" : "strip.aDown, ")
                        + Matrix.arguments("strip.b", "bAt", format, kind) + ", "
                        + (shape.copiesA() ? "" : "strip.rows, ") + "strip.depth, panels, strip.panelStride)");
            }
            lines.close();
        });
        if (shape.copiesA()) {
            type.addMember(
                    lines -> Matrix.override(type, lines, "void copyStrip(Object from, int at, int down, Strip to)")
                            .statement("copy(" + Matrix.cast(format, "from") + ", at, down, "
                                    + Matrix.cast(format, "to.a") + ", to.aAt, to.depth)")
                            .close());
            type.add(copy(shape));
        }
        Matrix.KINDS.forEach(kind -> type.add(new Microkernels(shape, kind).build(kind)));
        sources.add(type, shape.rows + " rows by " + shape.vectors + " vectors of " + shape.lane + ".");
    }

    /** The rows are read side by side, so that their misses in the cache overlap. The last vector may overlap too. */
    private static Procedure copy(Shape shape) {
        Procedure.Builder method = new Procedure.Builder("copy");
        Matrix from = Matrix.declare(method, "from", shape.lane);
        Matrix to = Matrix.withStride(method, "to", shape.lane, Kind.ARRAY, Expr.of(shape.copyStride()));
        Expr depth = method.size("depth", Procedure.SOME_RUN);
        return method.build(depth.mul(shape.rows), all -> {
            List<Expr> sources = new ArrayList<>();
            for (int i = 0; i < shape.rows; i++) {
                sources.add(all.let("source" + i, from.row(Expr.of(i))));
            }
            BiConsumer<Body, Expr> move = (out, k) -> out.eachLane((body, lane) -> {
                List<Expr> values = new ArrayList<>();
                sources.forEach(source -> values.add(
                        body.let("x", from.memory().at(source, lane).plus(k).load())));
                for (int i = 0; i < shape.rows; i++) {
                    body.store(to.memory().at(to.row(Expr.of(i)), lane).plus(k), values.get(i));
                }
            });
            Expr last = all.let("last", depth.sub(Expr.LANES));
            all.loop("k", Expr.of(0), last, Expr.LANES, move::accept);
            move.accept(all, last);
        });
    }

    private Procedure build(Kind kind) {
        return method.build(depth.mul(panels).mul(Expr.LANES), all -> {
            all.comment("Rows to spare stand in for the last one. k counts from A's start, which saves a register.");
            List<Expr> starts = new ArrayList<>();
            for (int i = 0; i < shape.rows; i++) {
                starts.add(
                        shape.copiesA() || i == 0
                                ? Expr.of(i * shape.copyStride())
                                : all.let("a" + i, clamped(i).mul(a.down())));
            }
            Expr first = a.start();
            Expr end = all.let("end", first.add(depth));
            all.eachLane((lanes, lane) -> lanes.loop("panel", panels, (body, panel) -> {
                Expr origin = body.let("bOrigin", b.memory().advance(b.row(first.neg()), panel.mul(panelStride)));
                Matrix columns = new Matrix(b.memory(), origin, b.down());
                List<Variable> sums = new ArrayList<>();
                for (int i = 0; i < shape.rows * shape.vectors; i++) {
                    sums.add(body.carry("c" + i / shape.vectors + i % shape.vectors, Expr.Constant.of(shape.lane, 0)));
                }
                // A fence would make C2 check a segment anew at every step.
                boolean fenced = shape.isTight() && kind == Kind.ARRAY;
                BiConsumer<Body, Expr> step = (out, k) -> step(k, columns, lane, starts, sums, fenced, out);
                if (shape.pairsSteps()) {
                    Expr odd = body.let("odd", depth.and(1));
                    body.when(odd.ne(0), once -> step.accept(once, first));
                    body.loop("k", first.add(odd), end, Expr.of(2), (steps, k) -> {
                        step.accept(steps, k);
                        step.accept(steps, k.add(1));
                    });

                } else {
                    body.loop("k", first, end, Expr.of(1), step::accept);
                }
                store(c.moved("cFirst", panel.mul(panelWidth(shape.lane, shape.panelVectors)), body), lane, sums, body);
            }));
        });
    }

    private void step(
            Expr k, Matrix panel, Expr lane, List<Expr> starts, List<Variable> sums, boolean fenced, Body body) {
        Expr at = body.let("at", panel.row(k));
        List<Expr> columns = new ArrayList<>();
        for (int v = 0; v < shape.vectors; v++) {
            columns.add(body.let("b" + v, vector(b.memory().at(at, lane), v).load()));
        }
        for (int i = 0; i < shape.rows; i++) {
            Expr x = body.carry("x" + i, a.memory().at(starts.get(i), k).load());
            for (int v = 0; v < shape.vectors; v++) {
                Variable sum = sums.get(i * shape.vectors + v);
                body.assign(sum, x.fma(columns.get(v), sum));
            }
            if (fenced) {
                body.add(new Stmt.Fence());
            }
        }
    }

    /** Spare rows share the last one's place, so all of c is read first, and the last real row is stored after them. */
    private void store(Matrix result, Expr lane, List<Variable> sums, Body body) {
        List<Place> places = new ArrayList<>();
        for (int i = 0; i < shape.rows; i++) {
            Place row = c.memory().at(body.let("to" + i, result.row(clamped(i))), lane);
            for (int v = 0; v < shape.vectors; v++) {
                places.add(vector(row, v));
            }
        }
        Consumer<Body> setting = out -> storeBackwards(places, List.copyOf(sums), out);
        body.when(adds.eq(0), setting, out -> {
            List<Expr> totals = new ArrayList<>();
            places.forEach(place -> totals.add(out.let("sum", place.load().add(sums.get(totals.size())))));
            storeBackwards(places, totals, out);
        });
    }

    private static void storeBackwards(List<Place> places, List<Expr> values, Body body) {
        for (int i = places.size() - 1; i >= 0; i--) {
            body.store(places.get(i), values.get(i));
        }
    }

    private Expr clamped(int row) {
        return row == 0 || shape.copiesA() ? Expr.of(row) : rows.sub(1).min(row);
    }

    private static Place vector(Place first, int number) {
        return number == 0 ? first : first.plus(Expr.LANES.mul(number));
    }
}
