package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the product of a few vectors and a packed matrix. A lane is a column, so nothing is summed across lanes. Panels
 * that lie far apart are read side by side, each a stream for the prefetcher.
 */
final class PackedProducts {
    /** Without blocks, so many rows are summed at a time. They stay in the first-level cache for the next vector. */
    private static final int BAND = 128;

    private final Weight weight;

    /** The vectors of columns that are under way at once. */
    private final int count;

    private final Expr width;
    private final Procedure.Builder method;
    private final Matrix x;
    private final Memory w;
    private final Expr wAt;
    private final Expr panelStride;
    private final Matrix sums;
    private final Expr vectors;
    private final Expr depth;

    PackedProducts(Weight weight, int panelVectors) {
        this.weight = weight;
        count = weight.hasBlocks() ? 4 : 8;
        width = Microkernels.panelWidth(weight.lane(), panelVectors);
        method = new Procedure.Builder(name(panelVectors));
        sums = Matrix.declare(method, "sums", weight.lane());
        x = Matrix.declare(method, "x", weight.lane());
        w = method.array("w", weight.format);
        wAt = method.start("wAt", w);
        panelStride = method.scalar("panelStride", Expr.of(64));

        vectors = method.size("vectors", ThinProducts.SOME_VECTORS);
        depth = method.size(
                "depth",
                weight.hasBlocks() ? Procedure.SOME_COUNT.min(1).mul(BlockType.LENGTH) : Procedure.SOME_LENGTH.min(12));
    }

    static String name(int panelVectors) {
        return "panelsOf" + panelVectors;
    }

    /** A strand is the part of a panel that one stream reads: all of it, unless vectors are very short. */
    Procedure build() {
        Expr cols = method.size("cols", Procedure.SOME_COUNT.min(1).mul(width));
        int band = weight.hasBlocks() ? BlockType.LENGTH : BAND;
        return method.build(all -> {
            Expr across = all.let("across", width.div(Expr.LANES).min(count));
            Expr strand = all.let("strand", across.mul(Expr.LANES));
            Expr streams = all.let("streams", Expr.of(count).div(across));
            Expr apart = all.let(
                    "apart", cols.div(strand).add(streams.sub(1)).div(streams).mul(strand));
            all.loop("col", Expr.of(0), apart, strand, (group, col) -> {
                List<Expr> starts = new ArrayList<>();
                List<Expr> targets = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    Expr wanted = group.let(
                            "wanted" + i, col.add(Expr.of(i).div(across).mul(apart)));
                    Expr real = group.let("real" + i, wanted.min(cols.sub(strand)));
                    Expr within = Expr.of(i).rem(across).mul(Expr.LANES);
                    starts.add(group.let(
                            "w" + i,
                            wAt.add(real.div(width).mul(panelStride))
                                    .add(real.rem(width))
                                    .add(within)));
                    targets.add(wanted.add(within));
                }
                group.loop(
                        "first",
                        Expr.of(0),
                        depth,
                        Expr.of(band),
                        (rows, first) -> rows.loop(
                                "vector",
                                vectors,
                                (each, vector) -> each.eachLane((body, lane) -> {
                                    Place factors = x.memory().at(body.let("factors", x.row(vector)));
                                    List<Place> columns = starts.stream()
                                            .map(start -> w.at(start, lane))
                                            .toList();
                                    List<Expr> parts = weight.hasBlocks()
                                            ? sumBlocks(factors, columns, first, body)
                                            : sumRows(factors, columns, first, body);
                                    for (int i = 0; i < count; i++) {
                                        Place sum = sums.memory()
                                                .at(sums.row(vector).add(targets.get(i)), lane);
                                        body.store(sum, sum.load().add(parts.get(i)));
                                    }
                                })));
            });
        });
    }

    private List<Expr> sumRows(Place factors, List<Place> columns, Expr first, Body body) {
        List<WeightedSum> partial =
                columns.stream().map(_ -> new WeightedSum(weight, body)).toList();
        body.loop("k", first, body.let("end", first.add(BAND).min(depth)), Expr.of(1), (step, k) -> {
            Expr factor = step.carry("factor", weight.factor(factors.plus(k).load()));
            for (int i = 0; i < count; i++) {
                partial.get(i).add(weight.read(columns.get(i).plus(k.mul(width))), factor, step);
            }
        });
        return partial.stream().map(sum -> sum.total(body)).toList();
    }

    private List<Expr> sumBlocks(Place factors, List<Place> columns, Expr first, Body body) {
        BlockType type = weight.blocks();
        Expr group =
                body.let("group", first.div(BlockType.LENGTH).mul(type.bytes()).mul(width));
        List<Place> blocks = columns.stream().map(column -> column.plus(group)).toList();
        List<WeightedSum> low =
                blocks.stream().map(_ -> new WeightedSum(weight, body)).toList();
        List<WeightedSum> high = type == BlockType.Q8_0
                ? low
                : blocks.stream().map(_ -> new WeightedSum(weight, body)).toList();
        Place values = factors.plus(first);
        body.loop("k", Expr.of(type.codeBytes), (step, k) -> {
            Expr factor = step.carry("factor", values.plus(k).load());
            Expr row = k.mul(width).add(width.mul(BlockType.SCALE_BYTES));
            if (type == BlockType.Q8_0) {
                for (int i = 0; i < count; i++) {
                    low.get(i).add(weight.read(blocks.get(i).plus(row)), factor, step);
                }
                return;
            }
            Expr later = step.carry("later", values.plus(k.add(type.codeBytes)).load());
            for (int i = 0; i < count; i++) {
                Expr code = step.let("code", blocks.get(i).plus(row).load());
                low.get(i).add(PanelExpanders.low(code), factor, step);
                high.get(i).add(PanelExpanders.high(code), later, step);
            }
        });
        List<Expr> parts = new ArrayList<>();
        Expr ratio = type == BlockType.Q8_0
                ? first
                : body.carry("ratio", Expr.Constant.of(weight.lane(), PanelExpanders.HIGH / PanelExpanders.LOW));
        for (int i = 0; i < count; i++) {
            Expr sum = type == BlockType.Q8_0
                    ? low.get(i).total(body)
                    : ratio.fma(low.get(i).total(body), high.get(i).total(body));
            parts.add(scales(blocks.get(i), type == BlockType.Q8_0 ? 1 : 1 / PanelExpanders.HIGH)
                    .mul(sum));
        }
        return parts;
    }

    /** A scale that is not finite overflows on the way. */
    private Expr scales(Place blocks, float factor) {
        return Weight.ofHalf(PanelExpanders.scaleBits(blocks, width)).mul(factor / Weight.REBIAS);
    }
}
