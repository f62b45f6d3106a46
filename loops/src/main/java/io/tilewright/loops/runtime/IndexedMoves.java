package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The loops that move single elements where a tile of checked indices says. They are scalar: a scatter must go in order,
 * and the Vector API's gather checks each index again, and is no faster.
 */
final class IndexedMoves {
    private static final List<Element> FIT_FLOATS =
            List.of(Element.F32, Element.F16, Element.BF16, Element.I8, Element.U8);
    private static final List<Element> FIT_INTS = List.of(Element.I32, Element.I8, Element.U8);

    private enum Move {
        GATHER,
        SCATTER,
        ADD,
        /** Adds one scalar, in place of a tile's elements. */
        COUNT;

        String method() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One loop: a move between a tile of one type and a tensor of another. */
    private record Form(Move move, Element tile, Element tensor, Kind kind) {
        String method() {
            return move.method() + tile + "In" + tensor + (kind == Kind.ARRAY ? "" : "Segment");
        }
    }

    private IndexedMoves() {}

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.tile", "IndexLoops", false);
        type.imports().type("io.tilewright.DType");
        type.imports().runtime("memory.Storage");
        for (Move move : Move.values()) {
            type.addMember(lines -> dispatch(move, lines));
            forms(move).forEach(form -> type.add(moving(form)));
        }
        List.of(Format.F32, Format.F64, Format.I32).forEach(format -> type.add(taking(format)));
        sources.add(type, "Gathers, scatters and takes single elements.");
    }

    private static List<Form> forms(Move move) {
        List<Form> forms = new ArrayList<>();
        for (Kind kind : List.of(Kind.ARRAY, Kind.SEGMENT)) {
            if (move == Move.COUNT) {
                forms.add(new Form(move, Element.I32, Element.I32, kind));
                continue;
            }
            forms.add(new Form(move, Element.F64, Element.F64, kind));
            FIT_INTS.forEach(tensor -> forms.add(new Form(move, Element.I32, tensor, kind)));
            FIT_FLOATS.forEach(tensor -> forms.add(new Form(move, Element.F32, tensor, kind)));
            if (move == Move.GATHER) {
                FIT_FLOATS.forEach(tensor -> forms.add(new Form(move, Element.F64, tensor, kind)));
            }
        }
        return forms;
    }

    private static Procedure moving(Form form) {
        Procedure.Builder method = new Procedure.Builder(form.method());
        Memory vector = method.memory("vector", form.tensor.format, form.kind);
        Expr first = method.start("first", vector);
        Expr step = method.scalar("step", first.constant(1));
        Memory indices = method.memory("indices", Format.I32, Kind.TILE);
        Expr amount = form.move == Move.COUNT ? method.scalar("amount", Expr.of(1)) : null;
        Memory tile = amount != null ? indices : method.memory("values", form.tile.format, Kind.TILE);
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_LENGTH);
        return method.build(all -> all.loop("row", rows, (each, row) -> {
            Expr indicesAt = each.let("indicesAt", new Expr.RowStart(indices, row));
            Expr valuesAt = amount != null ? indicesAt : each.let("valuesAt", new Expr.RowStart(tile, row));
            each.loop("j", cols, (body, j) -> {
                Expr distance =
                        indices.at(indicesAt, j).load().to(step.type().lane()).mul(step);
                Place there = vector.at(body.let("named", vector.advance(first, distance)));
                Place here = tile.at(valuesAt, j);
                if (form.move == Move.GATHER) {
                    body.store(here, converted(body, there.load(), form.tensor, form.tile));
                    return;
                }
                Expr value = amount != null ? amount : here.load();
                if (form.move != Move.SCATTER) {
                    // Bytes saturate, so their sum must not wrap first.
                    boolean saturates = form.tile == Element.I32 && form.tensor != Element.I32;
                    value = converted(body, there.load(), form.tensor, form.tile)
                            .add(saturates ? value.max(-0xff).min(0xff) : value);
                }
                body.store(there, converted(body, value, form.tile, form.tensor));
            });
        }));
    }

    private static Expr converted(Body body, Expr value, Element from, Element to) {
        for (Conversion conversion : Conversion.all()) {
            if (conversion.from() == from && conversion.to() == to) {
                return conversion.inScalars().build(body, body.shared("x", value));
            }
        }
        return converted(body, value, from, Element.F32).to(Lane.F64);
    }

    private static void dispatch(Move move, Lines lines) {
        String values = move == Move.COUNT ? "amount" : "values";
        lines.open("static void " + move.method() + "(Storage vector, long first, long step, TileBuffer indices, "
                + (move == Move.COUNT ? "int " : "TileBuffer ") + values + ", int rows, int cols)");
        lines.statement("Object array = vector.array()");
        String keyword = "if";
        for (Form form : forms(move)) {
            Format format = form.tensor.format;
            boolean inArray = form.kind == Kind.ARRAY;
            String test = (move == Move.COUNT ? "" : "values.type() == DType." + form.tile + " && ")
                    + "vector.type() == DType." + form.tensor + (inArray ? " && array != null" : "");
            String memory = inArray
                    ? "(" + format.keyword() + "[]) array, (int) first, (int) step"
                    : "vector.segment(), first * " + format.bytes() + ", step";
            lines.statement(keyword + " (" + test + ") " + form.method() + "(" + memory + ", indices, " + values
                    + ", rows, cols)");
            keyword = "else if";
        }
        lines.close();
    }

    /** A tile whose {@code down} is 0 has one row, which stands for all. */
    private static Procedure taking(Format format) {
        Procedure.Builder method = new Procedure.Builder("take" + format);
        Memory to = method.memory("to", format, Kind.TILE);
        Memory from = method.memory("from", format, Kind.TILE);
        Expr fromDown = method.scalar("fromDown", Expr.of(1));
        Memory positions = method.memory("positions", Format.I32, Kind.TILE);
        Expr positionsDown = method.scalar("positionsDown", Expr.of(1));
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_LENGTH);
        return method.build(all -> all.loop("row", rows, (each, row) -> {
            Expr target = each.let("target", new Expr.RowStart(to, row));
            Expr source = each.let("source", new Expr.RowStart(from, row.mul(fromDown)));
            Expr named = each.let("named", new Expr.RowStart(positions, row.mul(positionsDown)));
            each.loop(
                    "j",
                    cols,
                    (body, j) -> body.store(
                            to.at(target, j),
                            from.at(source, positions.at(named, j).load()).load()));
        }));
    }
}
