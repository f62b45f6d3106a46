package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * The loops between narrow rows that lie end to end, and one value for each row or column. Each width has a loop of its
 * own, in which C2 needs no check of an index. Folds keep the order of a fused loop, and so its bits.
 */
final class NarrowLoops {
    private static final int WIDEST = 7;
    private static final List<Lane> LANES = List.of(Lane.F32, Lane.I32, Lane.F64);

    /** Named as in the runtime's {@code Sweep.Fold}. */
    private enum Fold {
        SUM(Binary.ADD),
        PROD(Binary.MUL),
        MAX(Binary.MAX),
        MIN(Binary.MIN);

        final Binary operator;

        Fold(Binary operator) {
            this.operator = operator;
        }

        String method(String axis, Lane lane) {
            return axis + name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT) + lane;
        }
    }

    private final Procedure.Builder method;
    private final Memory narrow;
    private final Memory values;
    private final Expr valuesAt;
    private final Expr rows;
    private final Expr width;

    /** What a loop does at one width. */
    private interface AtWidth {
        void build(Body body, int width);
    }

    private NarrowLoops(String name, Lane lane) {
        method = new Procedure.Builder(name);
        narrow = method.array("all", Format.of(lane));
        values = method.array("values", Format.of(lane));
        valuesAt = method.start("valuesAt", values);
        rows = method.size("rows", Procedure.SOME_COUNT);
        width = method.size("width", Procedure.SOME_COUNT);
    }

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "NarrowLoops", true);
        List<String> spreads = new ArrayList<>();
        List<String> folds = new ArrayList<>();
        for (Lane lane : LANES) {
            String array = "(" + lane.keyword() + "[]) ";
            String test = "if (all instanceof " + lane.keyword() + "[]";
            String arguments = "(" + array + "all, " + array + "values, valuesAt, rows, width)";
            type.add(new NarrowLoops("spread" + lane, lane).spreading());
            spreads.add(test + ") spread" + lane + arguments);
            for (Fold fold : Fold.values()) {
                type.add(new NarrowLoops(fold.method("row", lane), lane).foldingRows(fold.operator));
                type.add(new NarrowLoops(fold.method("col", lane), lane).foldingColumns(fold.operator));
                String matches = test + " && fold == Sweep.Fold." + fold;
                folds.add(matches + " && down) " + fold.method("col", lane) + arguments);
                folds.add(matches + ") " + fold.method("row", lane) + arguments);
            }
        }
        String parameters = "Object all, Object values, int valuesAt, int rows, int width)";
        dispatch("static void spread(" + parameters, spreads, type);
        dispatch("static void fold(Sweep.Fold fold, boolean down, " + parameters, folds, type);
        sources.add(type, "Spreads values over narrow rows that lie end to end, and folds such rows.");
    }

    private static void dispatch(String signature, List<String> choices, LoopClass type) {
        type.addMember(lines -> {
            lines.open(signature).statement(choices.getFirst());
            choices.stream().skip(1).forEach(choice -> lines.statement("else " + choice));
            lines.close();
        });
    }

    private Procedure spreading() {
        return forEachWidth((all, cols) -> all.loop("row", rows, (body, row) -> {
            Expr value = body.let("value", values.at(valuesAt, row).load());
            for (int col = 0; col < cols; col++) {
                body.store(element(row, col, cols), value);
            }
        }));
    }

    private Procedure foldingRows(Binary operator) {
        return forEachWidth((all, cols) -> all.loop("row", rows, (body, row) -> {
            Expr result =
                    tree(operator, 0, 1, cols, col -> element(row, col, cols).load());
            // A sum starts from 0, which turns -0 into 0.
            body.store(
                    values.at(valuesAt, row),
                    operator == Binary.ADD
                            ? result.add(Folds.identity(operator, result.type().lane()))
                            : result);
        }));
    }

    /** The fold of every {@code step}th element from {@code first} on, as a vector's lanes are folded: by halves. */
    private static Expr tree(Binary operator, int first, int step, int count, IntFunction<Expr> element) {
        return first + step >= count
                ? element.apply(first)
                : tree(operator, first + step, 2 * step, count, element)
                        .with(operator, tree(operator, first, 2 * step, count, element));
    }

    /** Goes on from what the values hold. */
    private Procedure foldingColumns(Binary operator) {
        return forEachWidth((all, cols) -> {
            List<Expr.Variable> folded = new ArrayList<>();
            for (int col = 0; col < cols; col++) {
                folded.add(all.let("folded", values.at(valuesAt, Expr.of(col)).load()));
            }
            all.loop("row", rows, (body, row) -> {
                for (int col = 0; col < cols; col++) {
                    body.assign(
                            folded.get(col),
                            folded.get(col)
                                    .with(operator, element(row, col, cols).load()));
                }
            });
            for (int col = 0; col < cols; col++) {
                all.store(values.at(valuesAt, Expr.of(col)), folded.get(col));
            }
        });
    }

    private Place element(Expr row, int col, int cols) {
        return narrow.at(row.mul(cols), Expr.of(col));
    }

    private Procedure forEachWidth(AtWidth code) {
        return method.build(all -> {
            for (int each = 1; each <= WIDEST; each++) {
                int cols = each;
                all.when(width.eq(cols), body -> code.build(body, cols));
            }
        });
    }
}
