package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** The inner loops of {@link ThinProducts} over rows of blocks, as they lie in a GGUF file. */
final class BlockSums {
    /** The sign-extended byte that turns both nibbles of a code, which have a bias of 8, into signed ones. */
    private static final int SIGNS = (byte) 0x88;

    /** With fewer lanes, there is no vector of as many bytes. */
    private static final int FEWEST_LANES = 8;

    private final BlockType type;
    private final Memory w;

    BlockSums(BlockType type, Memory w) {
        this.type = type;
        this.w = w;
    }

    /** One lane's share of the dot products of a vector with rows. A block is summed unscaled, and then scaled once. */
    List<Expr> dots(Place vector, List<Expr> rows, Expr depth, Body body) {
        Expr zero = Expr.Constant.of(Lane.F32, 0);
        List<Variable> totals =
                rows.stream().map(_ -> body.carry("total", zero)).toList();
        body.loop("block", depth.div(BlockType.LENGTH), (each, block) -> {
            Place values = vector.plus(block.mul(BlockType.LENGTH));
            List<Expr> starts = new ArrayList<>();
            List<Variable> sums = new ArrayList<>();
            for (Expr row : rows) {
                starts.add(each.let("at", row.add(block.to(row.type().lane()).mul(type.bytes()))));
                sums.add(each.carry("partial", zero));
            }
            int pieces = type.codeBytes / FEWEST_LANES;
            // C2 would not unroll so large a body, and would check the indices anew for each block.
            each.loop("j", Expr.of(0), Expr.of(type.codeBytes), Expr.LANES.mul(pieces), (step, j) -> {
                addCodes(values.plus(j), starts, j, sums, step);
                for (int piece = 1; piece < pieces; piece++) {
                    Expr skipped = Expr.LANES.mul(piece);
                    step.when(
                            skipped.lt(type.codeBytes),
                            more -> addCodes(values.plus(j.add(skipped)), starts, j.add(skipped), sums, more));
                }
            });
            for (int i = 0; i < rows.size(); i++) {
                Expr scale = each.carry("scale", scale(starts.get(i)));
                each.assign(totals.get(i), scale.fma(sums.get(i), totals.get(i)));
            }
        });
        if (type == BlockType.Q8_0) {
            return List.copyOf(totals);
        }
        Expr shrink = body.carry("shrink", zero.constant(1 / PanelExpanders.LOW));
        return totals.stream().map(shrink::mul).toList();
    }

    /** Adds to 32 sums the blocks of rows {@code first} to {@code end}, each times its element of {@code factors}. */
    void addBand(Place factors, Matrix rows, Expr block, Expr first, Expr end, Place sums, Body out) {
        int half = BlockType.LENGTH / 2;
        out.run(Expr.of(half), Stmt.Edge.WHOLE, (body, j) -> {
            Place targets = sums.withPosition(j);
            WeightedSum low = new WeightedSum(Weight.F32, body);
            WeightedSum high = new WeightedSum(Weight.F32, body);
            body.loop("k", first, end, Expr.of(1), (step, k) -> {
                Expr at = step.let("at", w.advance(rows.row(k), block.mul(type.bytes())));
                Expr factor = step.carry("factor", scale(at).mul(factors.plus(k).load()));
                Place codes = w.at(at.add(BlockType.SCALE_BYTES), j);
                if (type == BlockType.Q8_0) {
                    low.add(Weight.Q8_0.read(codes), factor, step);
                    high.add(Weight.Q8_0.read(codes.plus(Expr.of(half))), factor, step);
                } else {
                    Expr code = step.let("code", codes.load());
                    low.add(BlockType.lowNibble(code), factor, step);
                    high.add(BlockType.highNibble(code), factor, step);
                }
            });
            Place upper = targets.plus(Expr.of(half));
            body.store(targets, targets.load().add(low.total(body)));
            body.store(upper, upper.load().add(high.total(body)));
        });
    }

    /** A segment gives both bytes at once, in the machine's order, so only a little-endian one may use these loops. */
    private Expr scale(Expr block) {
        return w.kind() == Memory.Kind.SEGMENT
                ? new Expr.Unary(
                        Operators.Unary.FROM_HALF, w.at(block).as(Format.I16).load())
                : BlockType.scale(w, block);
    }

    /** No bias is left to cancel later, which would cost a sum of small weights its accuracy. */
    private void addCodes(Place values, List<Expr> starts, Expr j, List<Variable> sums, Body body) {
        Expr low = body.let("low", values.load());
        Expr high = type == BlockType.Q8_0
                ? low
                : body.let(
                        "high",
                        values.plus(Expr.of(type.codeBytes)).load().mul(PanelExpanders.LOW / PanelExpanders.HIGH));
        for (int i = 0; i < sums.size(); i++) {
            Variable sum = sums.get(i);
            Place codes = w.at(starts.get(i).add(BlockType.SCALE_BYTES), values.position())
                    .plus(j);
            if (type == BlockType.Q8_0) {
                body.assign(sum, Weight.Q8_0.read(codes).fma(low, sum));
            } else {
                Expr code = body.let("code", codes.load().xor(SIGNS));
                body.assign(
                        sum,
                        PanelExpanders.high(code)
                                .fma(high, PanelExpanders.low(code).fma(low, sum)));
            }
        }
    }
}
