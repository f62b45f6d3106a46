package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.LoopClass;

/** Writes a subclass of the runtime's {@code Dequantizer} for each {@link BlockType}. */
final class Dequantizers {
    private static final String PACKAGE = "io.tilewright.internal.memory";

    /** The distance between rows in rehearsals. */
    private static final int SOME_STRIDE = 512;

    private Dequantizers() {}

    static void writeTo(Sources sources) {
        for (BlockType type : BlockType.values()) {
            LoopClass loops = new LoopClass(PACKAGE, type + "ToF32", true).extending(PACKAGE + ".Dequantizer");
            String rest = "to, toAt, toDown, rows, blocks)";
            loops.addMember(lines -> lines.line("@" + loops.imports().type("java.lang.Override"))
                    .open("void blocks(Storage from, long at, long down, float[] to, int toAt, int toDown, int rows,"
                            + " int blocks)")
                    .statement(
                            "if (from.array() instanceof byte[] bytes) expand(bytes, from.arrayIndex(at), (int) down, "
                                    + rest)
                    .statement("else expandFromSegment(from.segment(), from.byteOffset(at), down, " + rest)
                    .close());
            loops.add(expand("expand", type, Kind.ARRAY)).add(expand("expandFromSegment", type, Kind.SEGMENT));
            sources.add(loops, "Expands blocks of " + type + " to floats.");
        }
    }

    private static Procedure expand(String name, BlockType type, Kind kind) {
        Procedure.Builder method = new Procedure.Builder(name);
        Memory from = method.memory("from", Format.I8, kind);
        Expr fromAt = method.start("fromAt", from);
        Expr fromDown = method.scalar("fromDown", fromAt.constant(SOME_STRIDE));
        Memory to = method.array("to", Format.F32);
        Expr toAt = method.start("toAt", to);
        Expr toDown = method.scalar("toDown", Expr.of(SOME_STRIDE));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr blocks = method.size("blocks", Procedure.SOME_LENGTH.add(15).div(16));
        Lane offsets = fromAt.type().lane();
        Expr work = rows.to(Lane.I64).mul(blocks.to(Lane.I64)).mul(BlockType.LENGTH);
        return method.build(
                work,
                all -> all.loop("row", rows, (each, row) -> {
                    Expr fromRow =
                            each.let("fromRow", fromAt.add(row.to(offsets).mul(fromDown)));
                    Expr toRow = each.let("toRow", toAt.add(row.mul(toDown)));
                    each.loop("block", blocks, (body, block) -> {
                        Expr source =
                                body.let("source", fromRow.add(block.to(offsets).mul(type.bytes())));
                        Expr target = body.let("target", toRow.add(block.mul(BlockType.LENGTH)));
                        expandBlock(type, from, source, to, target, body);
                    });
                }));
    }

    private static void expandBlock(BlockType type, Memory from, Expr source, Memory to, Expr target, Body block) {
        Expr scale = block.let("scale", BlockType.scale(from, source));
        block.run(Expr.of(type.codeBytes), Stmt.Edge.WHOLE, (body, i) -> {
            Expr code = body.let(
                    "code", from.at(source.add(BlockType.SCALE_BYTES), i).load());
            if (type == BlockType.Q8_0) {
                body.store(to.at(target, i), code.to(Lane.F32).mul(scale));
            } else {
                body.store(to.at(target, i), BlockType.lowNibble(code).mul(scale));
                body.store(
                        to.at(target.add(type.codeBytes), i),
                        BlockType.highNibble(code).mul(scale));
            }
        });
    }
}
