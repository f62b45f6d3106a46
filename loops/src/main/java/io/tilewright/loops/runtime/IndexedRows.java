package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;
import java.util.List;

/** The loops of {@code gatherRows} and {@code scatterAddRows} between arrays of one type. Rows may repeat, so they go one by one. */
final class IndexedRows {
    private IndexedRows() {}

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "IndexedRowLoops", true);
        for (Format format : List.of(Format.F32, Format.F64)) {
            type.add(moving(format, false)).add(moving(format, true));
        }
        sources.add(type, "Gathers and adds the rows that indices name.");
    }

    private static Procedure moving(Format format, boolean adds) {
        Procedure.Builder method = new Procedure.Builder((adds ? "addRows" : "gatherRows") + format);
        Memory tile = method.memory("tile", format, Memory.Kind.TILE);
        Memory indices = method.array("indices", Format.I32);
        Expr indicesAt = method.start("indicesAt", indices);
        Memory matrix = method.array("matrix", format);
        Expr first = method.start("first", matrix);
        Expr down = method.scalar("down", Expr.of(256));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(
                cols.lt(Expr.LANES).select(0, rows.mul(cols)),
                all -> all.loop("row", rows, (each, row) -> {
                    Expr named = each.let(
                            "named", first.add(indices.at(indicesAt, row).load().mul(down)));
                    Expr own = each.let("own", new Expr.RowStart(tile, row));
                    each.run(cols, Stmt.Edge.RAGGED, (body, i) -> {
                        Place there = matrix.at(named, i);
                        Place here = tile.at(own, i);
                        body.store(adds ? there : here, adds ? there.load().add(here.load()) : there.load());
                    });
                }));
    }
}
