package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Fold;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Operators.Comparison;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import java.util.List;

/** The loops that look for an element of a tile. Rows shorter than a vector take the scalar form. */
final class Searches {
    private static final Fold LEAST_INT = Folds.of(Binary.MIN, Lane.I32);

    private Searches() {}

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "SearchLoops", true);
        for (Format format : List.of(Format.F32, Format.F64)) {
            type.add(extremes(Binary.MAX, format))
                    .add(extremes(Binary.MIN, format))
                    .add(firstAbove(format));
        }
        sources.add(type.add(leastMargin()), "Finds extremes, elements above a threshold, and indices out of range.");
    }

    /** The position of each row's first NaN, or else of its first extreme, counted from {@code first}. */
    private static Procedure extremes(Binary operator, Format format) {
        Procedure.Builder method = new Procedure.Builder((operator == Binary.MAX ? "argMax" : "argMin") + format);
        Memory to = method.memory("to", Format.I32, Memory.Kind.TILE);
        Memory from = method.memory("from", format, Memory.Kind.TILE);
        Expr first = method.scalar("first", Expr.of(0));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(
                work(rows, cols),
                all -> all.loop("row", rows, (each, row) -> {
                    Expr start = each.let("start", new Expr.RowStart(from, row));
                    Fold fold = format == Format.F32 ? Folds.of(operator, Lane.F32) : byComparing(operator);
                    Expr extreme = each.run(
                                    cols,
                                    Stmt.Edge.RAGGED,
                                    (body, i) ->
                                            body.fold(fold, from.at(start, i).load()))
                            .getFirst();
                    Expr found = each.run(cols, Stmt.Edge.RAGGED, (body, i) -> {
                                Expr x = body.let("x", from.at(start, i).load());
                                body.comment("The sign bit puts a NaN's position before all others.");
                                Expr ifExtreme = x.eq(extreme).select(i, Expr.of(Integer.MAX_VALUE));
                                body.fold(LEAST_INT, x.ne(x).select(i.or(Integer.MIN_VALUE), ifExtreme));
                            })
                            .getFirst();
                    each.store(
                            to.at(new Expr.RowStart(to, row)),
                            found.and(Integer.MAX_VALUE).add(first));
                }));
    }

    /** An extreme of doubles that is right only if there is no NaN, and so is cheaper than Java's. */
    private static Fold byComparing(Binary operator) {
        Comparison beats = operator == Binary.MAX ? Comparison.GT : Comparison.LT;
        return new Fold(
                "extreme",
                List.of(Folds.identity(operator, Lane.F64)),
                (body, value, _) -> List.of(body.shared("x", value)),
                (body, newer, older) -> {
                    Expr x = body.shared("x", newer.getFirst());
                    return List.of(x.compare(beats, older.getFirst()).select(x, older.getFirst()));
                },
                (_, state) -> state.getFirst(),
                false);
    }

    /** The position of the first element of a run that is NaN or above the threshold, or else the run's length. */
    private static Procedure firstAbove(Format format) {
        Procedure.Builder method = new Procedure.Builder("firstAbove" + format);
        Memory from = method.array("from", format);
        Expr start = method.start("start", from);
        Expr threshold = method.scalar("threshold", Expr.Constant.of(format.lane(), 1));
        Expr length = method.size("length", Procedure.SOME_RUN);
        return method.build(work(Expr.of(1), length), all -> {
            List<Expr.Variable> first = all.run(
                    length,
                    Stmt.Edge.RAGGED,
                    (body, i) -> body.fold(
                            LEAST_INT, from.at(start, i).load().le(threshold).select(length, i)));
            all.add(new Stmt.Return(first.getFirst()));
        });
    }

    /** A number that is negative exactly if some index is not from 0 to {@code last}. */
    private static Procedure leastMargin() {
        Procedure.Builder method = new Procedure.Builder("leastMargin");
        Memory indices = method.memory("indices", Format.I32, Memory.Kind.TILE);
        Expr last = method.scalar("last", Expr.of(1));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(work(rows, cols), all -> {
            Expr.Variable least = all.let("least", Expr.of(0));
            all.loop("row", rows, (each, row) -> {
                Expr start = each.let("start", new Expr.RowStart(indices, row));
                List<Expr.Variable> ofRow = each.run(cols, Stmt.Edge.RAGGED, (body, i) -> {
                    Expr index = body.let("index", indices.at(start, i).load());
                    body.fold(LEAST_INT, last.sub(index).or(index));
                });
                each.assign(least, least.min(ofRow.getFirst()));
            });
            all.add(new Stmt.Return(least));
        });
    }

    private static Expr work(Expr rows, Expr cols) {
        return cols.lt(Expr.LANES).select(0, rows.mul(cols));
    }
}
