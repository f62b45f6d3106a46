package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Turns each transposed square into shuffles in registers, for every width. C2 keeps only the machine's. */
final class ExpandTransposes extends Rewriter {
    private static final int VECTOR_BYTES = 64;

    @Override
    void statement(Stmt stmt, Body out) {
        if (!(stmt instanceof Stmt.Transpose square)) {
            super.statement(stmt, out);
            return;
        }
        int widest = VECTOR_BYTES / square.from().format().lane().bytes();
        for (int lanes = widest; lanes >= widest / 4; lanes /= 2) {
            int side = lanes;
            out.when(Expr.LANES.eq(side), body -> transpose(square, side, side == widest, body));
        }
    }

    private static void transpose(Stmt.Transpose square, int side, boolean zips, Body body) {
        List<Variable> rows = new ArrayList<>();
        for (int i = 0; i < side; i++) {
            rows.add(body.let(
                    "row" + i, row(square.from(), square.fromStride(), i).load()));
        }
        if (zips) {
            body.loop("round", Expr.of(Integer.numberOfTrailingZeros(side)), (round, _) -> zip(rows, round));
        } else {
            exchangeBlocks(rows, body);
        }
        for (int i = 0; i < side; i++) {
            body.store(row(square.to(), square.toStride(), i), rows.get(i));
        }
    }

    private static Place row(Place first, Expr stride, int i) {
        return (i == 0 ? first : first.plus(stride.mul(i)))
                .plus(first.position())
                .withPosition(new Expr.LaneIndex());
    }

    /** Interleaves the first half of the rows with the second. Only AVX-512 shuffles two vectors in one instruction. */
    private static void zip(List<Variable> rows, Body body) {
        int half = rows.size() / 2;
        List<Variable> first =
                rows.subList(0, half).stream().map(row -> body.let("old", row)).toList();
        for (int i = 0; i < rows.size(); i++) {
            body.assign(rows.get(i), new Expr.Zip(first.get(i / 2), rows.get(half + i / 2), i % 2 == 1));
        }
    }

    /** Exchanges the off-diagonal blocks of side 1, 2, 4 and so on, with blends, which are cheap. */
    private static void exchangeBlocks(List<Variable> rows, Body body) {
        for (int distance = 1; distance < rows.size(); distance *= 2) {
            Expr upper = new Expr.UpperLanes(rows.getFirst().type().lane(), distance);
            for (int i = 0; i < rows.size(); i++) {
                if ((i & distance) == 0) {
                    Variable low = rows.get(i);
                    Variable high = rows.get(i + distance);
                    Expr moved = body.let("moved", new Expr.Swap(upper.select(low, high), distance));
                    body.assign(low, upper.select(moved, low));
                    body.assign(high, upper.select(high, moved));
                }
            }
        }
    }
}
