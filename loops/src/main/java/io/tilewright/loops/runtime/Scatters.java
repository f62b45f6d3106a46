package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;

/** The loops of {@code scatterAddRows} between arrays of one type. Rows may repeat, so they are added one by one. */
final class Scatters {
    private Scatters() {}

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "ScatterLoops", true);
        sources.add(type.add(adding(Format.F32)).add(adding(Format.F64)), "Adds rows where indices say.");
    }

    private static Procedure adding(Format format) {
        Procedure.Builder method = new Procedure.Builder("addRows" + format);
        Memory from = method.memory("from", format, Memory.Kind.TILE);
        Memory indices = method.array("indices", Format.I32);
        Expr indicesAt = method.start("indicesAt", indices);
        Memory to = method.array("to", format);
        Expr toAt = method.start("toAt", to);
        Expr toDown = method.scalar("toDown", Expr.of(256));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(
                cols.lt(Expr.LANES).select(0, rows.mul(cols)),
                all -> all.loop("row", rows, (each, row) -> {
                    Expr target = each.let(
                            "target", toAt.add(indices.at(indicesAt, row).load().mul(toDown)));
                    Expr source = each.let("source", new Expr.RowStart(from, row));
                    each.run(cols, Stmt.Edge.RAGGED, (body, i) -> {
                        Place sum = to.at(target, i);
                        body.store(sum, sum.load().add(from.at(source, i).load()));
                    });
                }));
    }
}
