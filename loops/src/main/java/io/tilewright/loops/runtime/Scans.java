package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The loops of one scan. Where it may be long, floats run in doubles, and a sum of doubles keeps what its roundings lose,
 * so a prefix of any length is accurate.
 */
record Scans(Binary operator, Format format) {
    private static final List<Scans> ALL = List.of(
            new Scans(Binary.ADD, Format.F32),
            new Scans(Binary.ADD, Format.F64),
            new Scans(Binary.ADD, Format.I32),
            new Scans(Binary.MUL, Format.F32),
            new Scans(Binary.MUL, Format.F64));
    private static final int VECTOR_BYTES = 64;

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "ScanLoops", true);
        for (Scans scan : ALL) {
            type.add(scan.alongRows()).add(scan.alongShortRows()).add(scan.downColumns());
            if (scan.operator == Binary.ADD && scan.format != Format.I32) {
                type.add(scan.downLongColumns());
            }
        }
        for (String direction : List.of("Along", "AlongShort", "Down")) {
            type.addMember(lines -> dispatch(direction, lines));
        }
        sources.add(type, "Running sums and products.");
    }

    private static void dispatch(String direction, Lines lines) {
        lines.open("static void scan" + direction
                + "(TileBuffer to, TileBuffer from, boolean products, int rows, int cols)");
        String keyword = "if";
        for (Scans scan : ALL) {
            String test = (scan.operator == Binary.ADD ? "!" : "") + "products && from.data instanceof "
                    + scan.format.keyword() + "[]";
            lines.statement(keyword + " (" + test + ") " + scan.name(direction) + "(to, from, rows, cols)");
            keyword = "else if";
        }
        lines.close();
    }

    /** Builds the scan of one row of {@code cols} elements. */
    private interface RowScan {
        void build(Body each, Place source, Place target, Expr cols);
    }

    private Procedure rowByRow(String direction, RowScan scan) {
        Procedure.Builder method = new Procedure.Builder(name(direction));
        Memory to = method.memory("to", format, Memory.Kind.TILE);
        Memory from = method.memory("from", format, Memory.Kind.TILE);
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_LENGTH);
        return method.build(all -> all.loop("row", rows, (each, row) -> {
            Place source = from.at(each.let("source", new Expr.RowStart(from, row)));
            Place target = to.at(each.let("target", new Expr.RowStart(to, row)));
            scan.build(each, source, target, cols);
        }));
    }

    private Procedure alongShortRows() {
        return rowByRow("AlongShort", (each, source, target, cols) -> {
            Variable total = each.let("total", Folds.identity(operator, format.lane()));
            each.loop("j", cols, (body, j) -> {
                body.assign(total, total.with(operator, source.plus(j).load()));
                body.store(target.plus(j), total);
            });
        });
    }

    private Procedure alongRows() {
        return rowByRow("Along", (each, source, target, cols) -> {
            Expr odd = each.let("odd", cols.and(Expr.LANES.sub(1)));
            Variable head = each.let("head", identity());
            each.loop("j", odd, (body, j) -> {
                body.assign(head, term(source.plus(j)).with(operator, head));
                body.store(target.plus(j), head.to(format.lane()));
            });
            int widest = VECTOR_BYTES / lane().bytes();
            for (int lanes : List.of(1, widest / 4, widest / 2, widest)) {
                each.when(
                        Expr.LANES.eq(lanes).and(odd.lt(cols)),
                        body -> vectors(body, lanes, source, target, odd, cols, head));
            }
        });
    }

    /**
     * Each lane gets from one of its prefixes to the next by the window of one vector's worth of terms that ends there.
     * Loads at each offset line the windows up, so no step moves lanes, and a step waits for just one operation.
     */
    private void vectors(Body all, int lanes, Place source, Place target, Expr odd, Expr cols, Expr head) {
        all.eachLane((run, lane) -> {
            Expr first = head;
            for (int k = 0; k < lanes; k++) {
                first = lane.ge(k)
                        .select(term(source.plus(odd).plus(Expr.of(k))), identity())
                        .with(operator, first);
            }
            Variable total = run.carry("total", first);
            Expr lost = compensates() ? run.carry("lost", identity()) : identity();
            run.store(target.plus(odd).withPosition(lane), total.to(format.lane()));
            run.loop("j", odd.add(lanes), cols, Expr.of(lanes), (body, j) -> {
                IntFunction<Expr> back =
                        k -> term(source.plus(k == 0 ? j : j.sub(k)).withPosition(lane));
                Step step = step(body, body.let("window", tree(back, 0, lanes)), total, lost);
                body.store(target.plus(j).withPosition(lane), step.prefix);
                body.assign(total, step.total);
                if (lost instanceof Variable variable) {
                    body.assign(variable, step.lost);
                }
            });
        });
    }

    private Expr tree(IntFunction<Expr> terms, int first, int count) {
        int half = count / 2;
        return count == 1
                ? terms.apply(first)
                : tree(terms, first + half, half).with(operator, tree(terms, first, half));
    }

    /** Each row follows from the one above. The first is in place already. */
    private Procedure downColumns() {
        Procedure.Builder method = new Procedure.Builder(name("Down"));
        Memory to = method.memory("to", format, Memory.Kind.TILE);
        Memory from = method.memory("from", format, Memory.Kind.TILE);
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(
                cols.lt(Expr.LANES).select(0, rows.mul(cols)),
                all -> all.loop("row", Expr.of(1), rows, Expr.of(1), (each, row) -> {
                    Expr source = each.let("source", new Expr.RowStart(from, row));
                    Expr above = each.let("above", new Expr.RowStart(to, row.sub(1)));
                    Expr target = each.let("target", new Expr.RowStart(to, row));
                    each.run(
                            cols,
                            Stmt.Edge.RAGGED,
                            (body, i) -> body.store(
                                    to.at(target, i),
                                    to.at(above, i)
                                            .load()
                                            .with(operator, from.at(source, i).load())));
                }));
    }

    /** The two rows of {@code running} hold each column's sum and what it has lost, and start as zeros. */
    private Procedure downLongColumns() {
        Procedure.Builder method = new Procedure.Builder(name("FarDown"));
        Memory to = method.memory("to", format, Memory.Kind.TILE);
        Memory running = method.memory("running", Format.of(lane()), Memory.Kind.TILE);
        Memory from = method.memory("from", format, Memory.Kind.TILE);
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(
                cols.lt(Expr.LANES).select(0, rows.mul(cols)),
                all -> all.loop("row", rows, (each, row) -> {
                    Expr source = each.let("source", new Expr.RowStart(from, row));
                    Expr target = each.let("target", new Expr.RowStart(to, row));
                    Expr totals = each.let("totals", new Expr.RowStart(running, Expr.of(0)));
                    Expr losses = compensates() ? each.let("losses", new Expr.RowStart(running, Expr.of(1))) : totals;
                    each.run(cols, Stmt.Edge.RAGGED, (body, i) -> {
                        Expr term = body.let("term", term(from.at(source, i)));
                        Expr total = body.let("total", running.at(totals, i).load());
                        Step step =
                                step(body, term, total, running.at(losses, i).load());
                        body.store(to.at(target, i), step.prefix);
                        body.store(running.at(totals, i), step.total);
                        if (compensates()) {
                            body.store(running.at(losses, i), step.lost);
                        }
                    });
                }));
    }

    private record Step(Expr total, Expr lost, Expr prefix) {}

    private Step step(Body body, Expr term, Expr total, Expr lost) {
        Expr next = body.let("next", term.with(operator, total));
        if (!compensates()) {
            return new Step(next, lost, next.to(format.lane()));
        }
        Expr nextLost = body.let("nextLost", term.sub(next.sub(total)).add(lost));
        body.comment("Once the total is infinite, what it has lost is NaN.");
        Expr mended = body.let("mended", next.add(nextLost));
        return new Step(next, nextLost, mended.ne(mended).select(next, mended));
    }

    private boolean compensates() {
        return operator == Binary.ADD && format == Format.F64;
    }

    private Lane lane() {
        return format == Format.I32 ? Lane.I32 : Lane.F64;
    }

    private Expr identity() {
        return Folds.identity(operator, lane());
    }

    private Expr term(Place place) {
        return place.load().to(lane());
    }

    private String name(String direction) {
        return (operator == Binary.ADD ? "sums" : "products") + direction + format;
    }
}
