package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;

/** Writes the products of a few vectors and a matrix that is read where it lies, for each {@link Weight}. */
final class ThinProducts {
    /** So many sums are under way at once, so that none waits for its last step. */
    private static final int SUMS = 4;

    /** As in the runtime's {@code ThinLoops}. */
    private static final int BAND = 8;

    /** In rehearsals: one vector, and once two. */
    static final Expr SOME_VECTORS = Procedure.SOME_COUNT.sub(1).max(Procedure.SOME_COUNT.min(1));

    private final Weight weight;
    private final Procedure.Builder method;
    private final Matrix x;
    private final Matrix w;
    private final Matrix sums;
    private final Expr vectors;

    private ThinProducts(Weight weight, String name, Kind kind) {
        this.weight = weight;
        method = new Procedure.Builder(Matrix.method(name, kind));
        sums = Matrix.declare(method, "sums", weight.lane());
        x = Matrix.declare(method, "x", weight.lane());
        w = Matrix.declare(method, "w", weight.format, kind);

        vectors = method.size("vectors", SOME_VECTORS);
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
        dispatch(type, weight, "addScaledRows", "depth", "count", "band");
        if (!weight.hasBlocks()) {
            dispatch(type, weight, "addLongRows", "depth", "count");
            Matrix.KINDS.forEach(kind -> type.add(new ThinProducts(weight, "addLongRows", kind).longRows()));
        }
        for (Kind kind : Matrix.KINDS) {
            type.add(new ThinProducts(weight, "dots", kind).dots())
                    .add(new ThinProducts(weight, "addScaledRows", kind).scaledRows());
        }
        type.addMember(lines -> {
            String arguments = arguments(weight, Kind.ARRAY) + ", depth, count)";
            Matrix.override(type, lines, signature(type, "addPanels", "depth", "count", "panelVectors"))
                    .statement("if (panelVectors == 2) " + PackedProducts.name(2) + arguments)
                    .statement("else " + PackedProducts.name(4) + arguments)
                    .close();
        });
        type.add(new PackedProducts(weight, 2).build()).add(new PackedProducts(weight, 4).build());
        sources.add(type, "A few vectors times a matrix of " + weight + ".");
    }

    private static void dispatch(LoopClass type, Weight weight, String name, String... sizes) {
        type.addMember(lines -> {
            Matrix.override(type, lines, signature(type, name, sizes));
            for (Kind kind : Matrix.KINDS) {
                lines.statement(Matrix.branch("w", kind) + Matrix.method(name, kind) + arguments(weight, kind) + ", "
                        + String.join(", ", sizes) + ")");
            }
            lines.close();
        });
    }

    private static String signature(LoopClass type, String name, String... sizes) {
        return "void " + name + "(Object x, int xAt, int xDown, " + Matrix.storage(type)
                + " w, long wAt, long wDown, Object sums, int sumsAt, int sumsDown, int vectors, int "
                + String.join(", int ", sizes)
                + ")";
    }

    /** Those that all loops start with. Distances between blocks count bytes. */
    private static String arguments(Weight weight, Kind kind) {
        Format lane = Format.of(weight.lane());
        String down = weight.hasBlocks() ? "w.byteOffset(wDown)" : "wDown";
        String matrix = kind == Kind.ARRAY
                ? Matrix.cast(weight.format, "w.array()") + ", w.arrayIndex(wAt), (int) " + down
                : "w.segment(), w.byteOffset(wAt), " + down;
        return "(" + Matrix.cast(lane, "sums") + ", sumsAt, sumsDown, " + Matrix.cast(lane, "x") + ", xAt, xDown, "
                + matrix + ", vectors";
    }

    /** Rows that lie a quarter of the matrix apart make four long streams, which the prefetcher can follow. */
    private Procedure dots() {
        Expr depth = method.size(
                "depth",
                weight.hasBlocks()
                        ? Procedure.SOME_COUNT.mul(BlockType.LENGTH)
                        : Procedure.SOME_LENGTH.max(Expr.LANES.mul(4)));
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

    private List<Expr> dotsOfLane(Place vector, List<Expr> rows, Expr depth, Body body) {
        if (weight.hasBlocks()) {
            return new BlockSums(weight.blocks(), w.memory()).dots(vector, rows, depth, body);
        }
        Expr lane = vector.position();
        body.comment("The sums start with those lanes of the first vector that the loop leaves out.");
        Expr head = body.let("head", depth.sub(1).and(Expr.LANES.sub(1)).add(1));
        Expr covered = body.let("covered", lane.to(weight.lane()).ge(head.to(weight.lane())));
        Expr firsts = body.let("firsts", covered.select(0, weight.factor(vector.load())));
        List<WeightedSum> partial = new ArrayList<>();
        for (Expr row : rows) {
            partial.add(new WeightedSum(weight, body));
            partial.getLast().add(covered.select(0, weight.read(w.memory().at(row, lane))), firsts, body);
        }
        body.loop("k", head, depth, Expr.LANES, (step, k) -> {
            Expr values = step.let("values", weight.factor(vector.plus(k).load()));
            for (int i = 0; i < SUMS; i++) {
                partial.get(i).add(weight.read(w.memory().at(rows.get(i), lane).plus(k)), values, step);
            }
        });
        return partial.stream().map(sum -> sum.total(body)).toList();
    }

    /** A band's factors stay in registers while the loop goes along its rows, which then needs no range checks. */
    private Procedure longRows() {
        Expr depth = method.size("depth", Procedure.SOME_COUNT.min(2).mul(BAND));
        Expr count = method.size("count", Procedure.SOME_LENGTH.mul(Expr.LANES).min(256));
        return method.build(all -> all.loop(
                "first",
                Expr.of(0),
                depth,
                Expr.of(BAND),
                (band, first) -> band.loop("vector", vectors, (each, vector) -> {
                    Place start = x.memory().at(each.let("start", x.row(vector).add(first)));
                    Expr target = each.let("target", sums.row(vector));
                    List<Expr> factors = new ArrayList<>();
                    List<Expr> rows = new ArrayList<>();
                    for (int i = 0; i < BAND; i++) {
                        factors.add(each.let(
                                "x" + i, weight.factor(start.plus(Expr.of(i)).load())));
                        rows.add(each.let("w" + i, w.row(first.add(i))));
                    }
                    each.run(count, Stmt.Edge.WHOLE, (body, j) -> {
                        WeightedSum partial = new WeightedSum(weight, body);
                        for (int i = 0; i < BAND; i++) {
                            partial.add(weight.read(w.memory().at(rows.get(i), j)), factors.get(i), body);
                        }
                        Place sum = sums.memory().at(target, j);
                        body.store(sum, sum.load().add(partial.total(body)));
                    });
                })));
    }

    private Procedure scaledRows() {
        Expr group = weight.hasBlocks() ? Expr.of(BlockType.LENGTH) : Expr.LANES.mul(SUMS);
        Expr depth = method.size("depth", Procedure.SOME_LENGTH.min(12));
        Expr count = method.size("count", Procedure.SOME_COUNT.min(2).mul(group));
        Expr band = method.scalar("band", Expr.of(8));
        return method.build(all -> all.loop("first", Expr.of(0), depth, band, (rows, first) -> {
            Expr end = rows.let("end", first.add(band).min(depth));
            rows.loop(
                    "col",
                    Expr.of(0),
                    count,
                    group,
                    (columns, col) -> columns.loop("vector", vectors, (each, vector) -> {
                        Place factors = x.memory().at(each.let("factors", x.row(vector)));
                        Place target = sums.memory()
                                .at(each.let("target", sums.row(vector).add(col)));
                        if (weight.hasBlocks()) {
                            new BlockSums(weight.blocks(), w.memory())
                                    .addBand(factors, w, col.div(group), first, end, target, each);
                        } else {
                            addBand(factors, col, count, first, end, target, each);
                        }
                    }));
        }));
    }

    private void addBand(Place factors, Expr col, Expr count, Expr first, Expr end, Place target, Body out) {
        List<Expr> offsets = new ArrayList<>();
        for (int i = 0; i < SUMS; i++) {
            offsets.add(out.let("j" + i, col.add(Expr.LANES.mul(i)).min(count.sub(Expr.LANES))));
        }
        out.eachLane((body, lane) -> {
            List<WeightedSum> partial =
                    offsets.stream().map(_ -> new WeightedSum(weight, body)).toList();
            body.loop("k", first, end, Expr.of(1), (step, k) -> {
                Expr factor = step.carry("factor", weight.factor(factors.plus(k).load()));
                Place row = w.memory().at(step.let("row", w.row(k)), lane);
                for (int i = 0; i < SUMS; i++) {
                    partial.get(i).add(weight.read(row.plus(offsets.get(i))), factor, step);
                }
            });
            for (int i = 0; i < SUMS; i++) {
                Place sum = target.withPosition(lane).plus(Expr.LANES.mul(i));
                body.store(sum, sum.load().add(partial.get(i).total(body)));
            }
        });
    }
}
