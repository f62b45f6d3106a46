package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;

/** Writes the products of a few vectors and a matrix that is read where it lies, for each {@link Weight}. */
final class ThinProducts {
    /** So many sums are under way at once, so that none waits for its last step. */
    private static final int SUMS = 4;

    private final Weight weight;
    private final Procedure.Builder method;
    private final Matrix x;
    private final Matrix w;
    private final Matrix sums;
    private final Expr vectors;

    private ThinProducts(Weight weight, String name, Kind kind) {
        this.weight = weight;
        method = new Procedure.Builder(Matrix.method(name, kind));
        x = Matrix.declare(method, "x", weight.lane());
        w = Matrix.declare(method, "w", weight.format, kind);
        sums = Matrix.declare(method, "sums", weight.lane());
        vectors = method.size("vectors", Procedure.SOME_COUNT.sub(1).max(Procedure.SOME_COUNT.min(1)));
    }

    static void writeTo(Sources sources) {
        LoopClass table = new LoopClass(Matrix.PACKAGE, "ThinLoopsByType", false);
        String type = table.imports().type("io.tilewright.DType");
        table.addMember(lines -> {
            lines.open("static ThinLoops of(" + type + " type)");
            for (Weight weight : Weight.values()) {
                lines.statement("if (type == " + type + "." + weight + ") return " + weight + "ThinLoops.INSTANCE");
                write(weight, sources);
            }
            lines.statement("throw new IllegalArgumentException(\"matmul does not read \" + type)")
                    .close();
        });
        sources.add(table, "Finds the thin products of a matrix of some type.");
    }

    private static void write(Weight weight, Sources sources) {
        LoopClass type =
                new LoopClass(Matrix.PACKAGE, weight + "ThinLoops", true).extending(Matrix.PACKAGE + ".ThinLoops");
        dispatch(type, weight, "dots", "depth", "count");
        dispatch(type, weight, "addScaledRows", "depth", "count", "band", "lead", "panelShift", "panelStride");
        for (Kind kind : Matrix.KINDS) {
            type.add(new ThinProducts(weight, "dots", kind).dots())
                    .add(new ThinProducts(weight, "addScaledRows", kind).scaledRows());
        }
        sources.add(type, "A few vectors times a matrix of " + weight + ".");
    }

    private static void dispatch(LoopClass type, Weight weight, String name, String... sizes) {
        Format lane = Format.of(weight.lane());
        type.addMember(lines -> {
            Matrix.override(
                    type,
                    lines,
                    "void " + name + "(Object x, int xAt, int xDown, " + Matrix.storage(type)
                            + " w, long wAt, long wDown, Object sums, int sumsDown, int vectors, int "
                            + String.join(", int ", sizes) + ")");
            for (Kind kind : Matrix.KINDS) {
                lines.statement((kind == Kind.ARRAY ? "if (w.array() != null) " : "else ") + Matrix.method(name, kind)
                        + "("
                        + Matrix.cast(lane, "x") + ", xAt, xDown, " + Matrix.arguments("w", "wAt", weight.format, kind)
                        + (kind == Kind.ARRAY ? ", (int) wDown, " : ", wDown, ") + Matrix.cast(lane, "sums")
                        + ", 0, sumsDown, vectors, " + String.join(", ", sizes) + ")");
            }
            lines.close();
        });
    }

    /** Rows that lie a quarter of the matrix apart make four long streams, which the prefetcher can follow. */
    private Procedure dots() {
        Expr depth = method.size("depth", Procedure.SOME_LENGTH.max(Expr.LANES.mul(4)));
        Expr count = method.size("count", Procedure.SOME_COUNT.mul(2));
        return method.build(all -> {
            Expr apart = all.let("apart", count.add(SUMS - 1).div(SUMS));
            all.loop("first", apart, (group, first) -> {
                List<Expr> numbers = new ArrayList<>();
                List<Expr> rows = new ArrayList<>();
                for (int i = 0; i < SUMS; i++) {
                    numbers.add(
                            i == 0
                                    ? first
                                    : group.let(
                                            "row" + i, first.add(apart.mul(i)).min(count.sub(1))));
                    rows.add(group.let("w" + i, w.row(numbers.get(i))));
                }
                group.loop("vector", vectors, (each, vector) -> {
                    Expr start = each.let("start", x.row(vector));
                    List<Variable> totals =
                            each.eachLane((body, lane) -> dotsOfLane(x.memory().at(start, lane), rows, depth, body)
                                    .forEach(sum -> body.fold(Folds.of(Operators.Binary.ADD, weight.lane()), sum)));
                    for (int i = 0; i < SUMS; i++) {
                        each.store(sums.memory().at(sums.row(vector), numbers.get(i)), totals.get(i));
                    }
                });
            });
        });
    }

    private List<Variable> dotsOfLane(Place vector, List<Expr> rows, Expr depth, Body body) {
        Expr lane = vector.position();
        body.comment("The sums start with the last vector, less the lanes that the loop covers.");
        Expr last = body.let("last", depth.sub(Expr.LANES));
        Expr covered = body.let(
                "covered",
                lane.to(weight.lane()).lt(depth.neg().and(Expr.LANES.sub(1)).to(weight.lane())));
        Expr end = body.let("end", vector.plus(last).load());
        List<Variable> partial = rows.stream()
                .map(row -> body.carry(
                        "partial",
                        covered.select(
                                0,
                                weight.read(w.memory().at(row, lane).plus(last), body)
                                        .mul(end))))
                .toList();
        body.loop("k", Expr.of(0), last, Expr.LANES, (step, k) -> {
            Expr values = step.let("values", vector.plus(k).load());
            for (int i = 0; i < SUMS; i++) {
                step.assign(
                        partial.get(i),
                        weight.read(w.memory().at(rows.get(i), lane).plus(k), step)
                                .fma(values, partial.get(i)));
            }
        });
        return partial;
    }

    private Procedure scaledRows() {
        Expr depth = method.size("depth", Procedure.SOME_LENGTH.min(12));
        Expr count = method.size("count", Procedure.SOME_COUNT.mul(2).mul(Expr.LANES));
        Expr band = method.scalar("band", Expr.of(8));
        Expr lead = method.scalar("lead", Expr.of(0));
        Expr panelShift = method.scalar("panelShift", Expr.of(6));
        Expr panelStride = method.scalar("panelStride", Expr.of(64));
        Lane index = w.start().type().lane();
        return method.build(all -> all.loop("first", Expr.of(0), depth, band, (rows, first) -> {
            Expr end = rows.let("end", first.add(band).min(depth));
            rows.loop("col", Expr.of(0), count, Expr.LANES.mul(SUMS), (group, col) -> {
                List<Expr> offsets = new ArrayList<>();
                for (int i = 0; i < SUMS; i++) {
                    Expr j = group.let(
                            "j" + i, lead.add(col.add(Expr.LANES.mul(i)).min(count.sub(Expr.LANES))));
                    Expr panel = group.let("panel" + i, j.shiftRight(panelShift));
                    offsets.add(group.let(
                            "offset" + i,
                            panel.to(index)
                                    .mul(panelStride.to(index))
                                    .add(j.sub(panel.shiftLeft(panelShift)).to(index))));
                }
                group.loop("vector", vectors, (each, vector) -> {
                    Expr scales = each.let("scales", x.row(vector));
                    Expr target = each.let("target", sums.row(vector).add(col));
                    each.eachLane((body, lane) ->
                            addBand(scales, offsets, first, end, sums.memory().at(target, lane), body));
                });
            });
        }));
    }

    private void addBand(Expr scales, List<Expr> offsets, Expr first, Expr end, Place target, Body body) {
        List<Variable> partial = new ArrayList<>();
        for (int i = 0; i < SUMS; i++) {
            partial.add(body.carry("partial", target.plus(Expr.LANES.mul(i)).load()));
        }
        body.loop("k", first, end, Expr.of(1), (step, k) -> {
            Expr scale = step.carry("scale", x.memory().at(scales, k).load());
            Place row = w.memory().at(step.let("row", w.row(k)), target.position());
            for (int i = 0; i < SUMS; i++) {
                step.assign(
                        partial.get(i),
                        weight.read(row.plus(offsets.get(i)), step).fma(scale, partial.get(i)));
            }
        });
        body.comment("A carried vector must not be the receiver of a store. Adding -0 changes no value.");
        Expr nothing = body.carry("nothing", Expr.Constant.of(weight.lane(), -0.0));
        for (int i = 0; i < SUMS; i++) {
            body.store(target.plus(Expr.LANES.mul(i)), nothing.add(partial.get(i)));
        }
    }
}
