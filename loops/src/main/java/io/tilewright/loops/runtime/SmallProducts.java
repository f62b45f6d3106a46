package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;

/** Writes the products that read both factors in their arrays, for shapes that would not repay packing. */
final class SmallProducts {
    /** Up to this many rows and columns, all of B fits in scalar registers. */
    private static final int TINY = 4;

    private static final int STRIP = 4;
    private static final String MATRICES =
            "Object a, int aAt, int aDown, Object b, int bAt, int bDown, Object c, int cAt, int cDown";

    private final Lane lane;
    private final Procedure.Builder method;
    private final Matrix a;
    private final Matrix b;
    private final Matrix c;

    private SmallProducts(Lane lane, String name) {
        this.lane = lane;
        method = new Procedure.Builder(name);
        a = Matrix.declare(method, "a", lane);
        b = Matrix.declare(method, "b", lane);
        c = Matrix.declare(method, "c", lane);
    }

    static void writeTo(Sources sources) {
        for (Lane lane : List.of(Lane.F32, Lane.F64)) {
            LoopClass type =
                    new LoopClass(Matrix.PACKAGE, lane + "SmallLoops", true).extending(Matrix.PACKAGE + ".SmallLoops");
            dispatch(type, Format.of(lane));
            type.add(new SmallProducts(lane, "strips").strips()).add(sum(lane));
            for (int depth = 1; depth <= TINY; depth++) {
                for (int cols = 1; cols <= TINY; cols++) {
                    type.add(new SmallProducts(lane, "by" + depth + "x" + cols).tiny(depth, cols));
                }
            }
            if (lane == Lane.F32) {
                type.add(new SmallProducts(lane, "byFours").fours());
            }
            sources.add(type, "Small products of " + lane + ".");
        }
    }

    private static void dispatch(LoopClass type, Format format) {
        String matrices = Matrix.cast(format, "a") + ", aAt, aDown, " + Matrix.cast(format, "b") + ", bAt, bDown, "
                + Matrix.cast(format, "c") + ", cAt, cDown, ";
        type.addMember(lines -> Matrix.override(
                        type,
                        lines,
                        "void inStrips(" + MATRICES
                                + ", Object addend, int addendAt, int addendDown, int rows, int depth, int cols)")
                .statement("strips(" + matrices + Matrix.cast(format, "addend")
                        + ", addendAt, addendDown, rows, depth, cols)")
                .close());
        type.addMember(lines -> {
            Matrix.override(
                            type,
                            lines,
                            "void byTiny(" + MATRICES
                                    + ", boolean adds, int rows, int depth, int cols, int count, int aStep, int bStep, int cStep)")
                    .open("switch (depth * 10 + cols)");
            for (int depth = 1; depth <= TINY; depth++) {
                for (int cols = 1; cols <= TINY; cols++) {
                    lines.statement("case " + depth + cols + " -> by" + depth + "x" + cols + "(" + matrices
                            + "adds ? 1 : 0, rows, count, aStep, bStep, cStep)");
                }
            }
            lines.statement("default -> throw new IllegalArgumentException(\"B is not tiny\")")
                    .close()
                    .close();
        });
        type.addMember(lines -> Matrix.override(
                        type, lines, "void add(Object from, int at, Object to, int toAt, int toStep, int count)")
                .statement("addRun(" + Matrix.cast(format, "from") + ", at, " + Matrix.cast(format, "to")
                        + ", toAt, toStep, count)")
                .close());
    }

    /** A few rows by one vector at a time. Rows to spare repeat the last one, so the addend is read before any store. */
    private Procedure strips() {
        Matrix addend = Matrix.declare(method, "addend", lane);
        Expr rows = method.size("rows", Procedure.SOME_COUNT.mul(3));
        Expr depth = method.size("depth", Procedure.SOME_COUNT.mul(5));
        Expr cols = method.size("cols", Procedure.SOME_LENGTH.min(Expr.LANES.mul(3)));
        return method.build(all -> all.loop("first", Expr.of(0), rows, Expr.of(STRIP), (strip, first) -> {
            List<Expr> numbers = new ArrayList<>();
            List<Expr> starts = new ArrayList<>();
            for (int i = 0; i < STRIP; i++) {
                numbers.add(i == 0 ? first : strip.let("row" + i, first.add(i).min(rows.sub(1))));
                starts.add(strip.let("a" + i, a.row(numbers.get(i))));
            }
            strip.run(cols, Stmt.Edge.SHORT, (body, j) -> {
                List<Variable> sums = starts.stream()
                        .map(_ -> body.carry("sum", Expr.Constant.of(lane, 0)))
                        .toList();
                body.loop("k", depth, (step, k) -> {
                    Expr columns =
                            step.let("columns", b.memory().at(b.row(k), j).load());
                    for (int i = 0; i < STRIP; i++) {
                        step.assign(
                                sums.get(i),
                                columns.fma(
                                        step.carry(
                                                "x",
                                                a.memory().at(starts.get(i), k).load()),
                                        sums.get(i)));
                    }
                });
                List<Expr> results = new ArrayList<>();
                for (int i = 0; i < STRIP; i++) {
                    results.add(body.let(
                            "total",
                            addend.memory()
                                    .at(addend.row(numbers.get(i)), j)
                                    .load()
                                    .add(sums.get(i))));
                }
                for (int i = 0; i < STRIP; i++) {
                    body.store(c.memory().at(c.row(numbers.get(i)), j), results.get(i));
                }
            });
        }));
    }

    /** Scalar code, with all of B in registers. */
    private Procedure tiny(int depth, int cols) {
        Expr adds = method.scalar("adds", Expr.of(0));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr count = method.size("count", Procedure.SOME_COUNT);
        Expr aStep = method.scalar("aStep", Expr.of(0));
        Expr bStep = method.scalar("bStep", Expr.of(0));
        Expr cStep = method.scalar("cStep", Expr.of(0));
        return method.build(all -> all.loop("product", count, (each, product) -> {
            Matrix left = a.moved("aFirst", product.mul(aStep), each);
            Matrix right = b.moved("bFirst", product.mul(bStep), each);
            Matrix result = c.moved("cFirst", product.mul(cStep), each);
            List<List<Expr>> factors = new ArrayList<>();
            for (int k = 0; k < depth; k++) {
                factors.add(elements("b" + k, right, Expr.of(k), cols, each));
            }
            each.loop("row", rows, (body, row) -> {
                List<Expr> terms = elements("a", left, row, depth, body);
                List<Variable> sums = new ArrayList<>();
                for (int j = 0; j < cols; j++) {
                    Expr sum = Expr.Constant.of(lane, 0);
                    for (int k = 0; k < depth; k++) {
                        sum = terms.get(k).fma(factors.get(k).get(j), sum);
                    }
                    sums.add(body.let("sum" + j, sum));
                }
                Expr target = body.let("target", result.row(row));
                body.when(adds.ne(0), adding -> {
                    for (int j = 0; j < cols; j++) {
                        adding.assign(
                                sums.get(j),
                                c.memory().at(target, Expr.of(j)).load().add(sums.get(j)));
                    }
                });
                for (int j = 0; j < cols; j++) {
                    body.store(c.memory().at(target, Expr.of(j)), sums.get(j));
                }
            });
        }));
    }

    /**
     * As {@link #tiny} for a B of four by four, where the rows of A and C lie end to end and fill whole vectors. A vector
     * then holds several rows. B must have room for one from the start of each row.
     */
    private Procedure fours() {
        Expr adds = method.scalar("adds", Procedure.SOME_COUNT.and(1));
        Expr length = method.size("length", Procedure.SOME_COUNT.mul(Expr.LANES));
        Expr count = method.size("count", Procedure.SOME_COUNT);
        Expr aStep = method.scalar("aStep", Expr.of(0));
        Expr bStep = method.scalar("bStep", Expr.of(0));
        Expr cStep = method.scalar("cStep", Expr.of(0));
        return method.build(all -> all.eachLane((lanes, position) -> lanes.loop("product", count, (each, product) -> {
            Matrix left = a.moved("aFirst", product.mul(aStep), each);
            Matrix right = b.moved("bFirst", product.mul(bStep), each);
            Matrix result = c.moved("cFirst", product.mul(cStep), each);
            List<Expr> factors = new ArrayList<>();
            for (int k = 0; k < TINY; k++) {
                factors.add(each.let(
                        "b" + k, new Expr.Pick(b.memory().at(right.row(Expr.of(k))), position, TINY - 1, 0)));
            }
            each.loop("at", Expr.of(0), length, Expr.LANES, (body, at) -> {
                Expr sum = Expr.Constant.of(lane, 0);
                for (int k = 0; k < TINY; k++) {
                    Expr term = new Expr.Pick(a.memory().at(left.start().add(at)), position, -TINY, k);
                    sum = body.let("sum", term.fma(factors.get(k), sum));
                }
                Expr total = sum;
                Place place = c.memory().at(result.start().add(at), position);
                body.when(
                        adds.eq(0),
                        setting -> setting.store(place, total),
                        adding -> adding.store(place, place.load().add(total)));
            });
        })));
    }

    private static List<Expr> elements(String name, Matrix matrix, Expr row, int count, Body body) {
        Expr start = body.let(name + "Row", matrix.row(row));
        List<Expr> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(
                    body.let(name + i, matrix.memory().at(start, Expr.of(i)).load()));
        }
        return elements;
    }

    private static Procedure sum(Lane lane) {
        Procedure.Builder method = new Procedure.Builder("addRun");
        Memory from = method.array("from", Format.of(lane));
        Expr at = method.start("at", from);
        Matrix to = Matrix.declare(method, "to", lane);
        Expr count = method.size("count", Procedure.SOME_LENGTH);
        return method.build(all -> all.loop("i", count, (body, i) -> {
            Place sum = to.memory().at(to.row(i));
            body.store(sum, sum.load().add(from.at(at, i).load()));
        }));
    }
}
