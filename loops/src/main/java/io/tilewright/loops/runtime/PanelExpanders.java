package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Encodings;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;

/** Writes a subclass of the runtime's {@code BlockPanels}, which describes the layout, for each {@link BlockType}. */
final class PanelExpanders {
    private static final String PACKAGE = "io.tilewright.internal.memory";

    /** How many times too large {@link #high} and {@link #low} are. */
    static final float HIGH = 0x1p4f;

    static final float LOW = 0x1p28f;

    private PanelExpanders() {}

    static void writeTo(Sources sources) {
        for (BlockType type : BlockType.values()) {
            LoopClass loops = new LoopClass(PACKAGE, type + "PanelsToF32", true).extending(PACKAGE + ".BlockPanels");
            loops.addMember(lines -> {
                Matrix.override(
                        loops,
                        lines,
                        "void expand(byte[] from, int at, int width, Storage to, long toAt, int toDown, int groups)");
                for (Kind kind : Matrix.KINDS) {
                    lines.statement(Matrix.branch("to", kind) + Matrix.method("groups", kind) + "(from, at, width, "
                            + Matrix.arguments("to", "toAt", Format.F32, kind) + ", toDown, groups)");
                }
                lines.close();
            });
            Matrix.KINDS.forEach(kind -> loops.add(expand(type, kind)));
            sources.add(loops, "Expands panels of " + type + " to floats.");
        }
    }

    /** The F16 scales of the columns whose blocks start at {@code group}. */
    static Expr scaleBits(Place group, Expr width) {
        return group.load().and(0xff).or(group.plus(width).load().shiftLeft(Byte.SIZE));
    }

    /** The signed high nibble of a byte. It stays where it lies, which takes one operation. */
    static Expr high(Expr code) {
        return code.and(-16).to(Lane.F32);
    }

    static Expr low(Expr code) {
        return code.shiftLeft(28).to(Lane.F32);
    }

    private static Procedure expand(BlockType type, Kind kind) {
        Procedure.Builder method = new Procedure.Builder(Matrix.method("groups", kind));
        Memory from = method.array("from", Format.I8);
        Expr at = method.start("at", from);
        Expr width = method.scalar("width", Expr.LANES);
        Matrix to = Matrix.declare(method, "to", Format.F32, kind);
        Expr groups = method.size("groups", Procedure.SOME_COUNT.min(1));
        Expr work = groups.to(Lane.I64).mul(width.mul(BlockType.LENGTH).to(Lane.I64));
        return method.build(
                work,
                all -> all.loop("group", groups, (each, group) -> {
                    Expr source = each.let("source", at.add(group.mul(width).mul(type.bytes())));
                    Expr first = each.let("first", group.mul(BlockType.LENGTH));
                    each.run(width, Stmt.Edge.WHOLE, (body, j) -> {
                        Expr scale = body.let(
                                "scale",
                                Encodings.fromHalf(body, body.let("half", scaleBits(from.at(source, j), width))));
                        Expr lowScale = type == BlockType.Q8_0 ? scale : body.let("lowScale", scale.mul(1 / LOW));
                        Expr highScale = type == BlockType.Q8_0 ? scale : body.let("highScale", scale.mul(1 / HIGH));
                        body.loop("k", Expr.of(type.codeBytes), (step, k) -> {
                            Expr code = step.let(
                                    "code",
                                    from.at(
                                                    source.add(k.add(BlockType.SCALE_BYTES)
                                                            .mul(width)),
                                                    j)
                                            .load());
                            Place row = to.memory().at(to.row(first.add(k)), j);
                            if (type == BlockType.Q8_0) {
                                step.store(row, code.to(Lane.F32).mul(scale));
                            } else {
                                step.store(row, low(code).mul(lowScale));
                                step.store(
                                        row.plus(to.down().mul(type.codeBytes)),
                                        high(code).mul(highScale));
                            }
                        });
                    });
                }));
    }
}
