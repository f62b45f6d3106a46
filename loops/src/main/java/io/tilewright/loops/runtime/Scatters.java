package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;

/** The loops of {@code scatterAddRows} between arrays of floats. Rows may repeat, so they are added one by one. */
final class Scatters {
    private Scatters() {}

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "ScatterLoops", true);
        sources.add(type.add(adding(true)).add(adding(false)), "Adds rows, or single elements, where indices say.");
    }

    private static Procedure adding(boolean wholeRows) {
        Procedure.Builder method = new Procedure.Builder(wholeRows ? "addRows" : "addElements");
        Memory from = method.array("from", Format.F32);
        Expr at = method.start("at", from);
        Expr down = wholeRows ? method.scalar("down", Expr.of(256)) : Expr.of(1);
        Memory indices = method.array("indices", Format.I32);
        Expr indicesAt = method.start("indicesAt", indices);
        Memory to = method.array("to", Format.F32);
        Expr toAt = method.start("toAt", to);
        Expr toDown = method.scalar("toDown", Expr.of(256));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = wholeRows ? method.size("cols", Procedure.SOME_LENGTH.max(Expr.LANES)) : Expr.of(1);
        return method.build(
                cols.lt(Expr.LANES).select(0, rows.mul(cols)),
                all -> all.loop("row", rows, (each, row) -> {
                    Expr target = each.let(
                            "target", toAt.add(indices.at(indicesAt, row).load().mul(toDown)));
                    if (wholeRows) {
                        Expr source = each.let("source", at.add(row.mul(down)));
                        each.run(cols, Stmt.Edge.RAGGED, (body, i) -> {
                            Place sum = to.at(target, i);
                            body.store(sum, sum.load().add(from.at(source, i).load()));
                        });
                    } else {
                        each.store(
                                to.at(target),
                                to.at(target).load().add(from.at(at, row).load()));
                    }
                }));
    }
}
