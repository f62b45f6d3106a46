package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.LaneFunction;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import java.util.List;

/** Writes a subclass of the runtime's {@code Converter} for each {@link Conversion}, and the table that finds them. */
final class Converters {
    private static final String PACKAGE = "io.tilewright.internal.memory";
    private static final List<Kind> KINDS = List.of(Kind.ARRAY, Kind.SEGMENT);

    /** The distance between rows in rehearsals. */
    private static final int SOME_STRIDE = 256;

    /** From here on, a row repays the scalar start and end of a loop that C2 has vectorized itself. */
    private static final int LONG_ROW = 512;

    /** One side of a copy. Its distances count elements. */
    private record Side(Memory memory, Expr start, Expr down, Expr across) {
        static Side declare(Procedure.Builder method, String name, Element element, Kind kind, boolean strided) {
            Memory memory = method.memory(name, element.format, kind);
            Expr start = method.start(name + "At", memory);
            Expr down = method.scalar(name + "Down", start.constant(SOME_STRIDE));
            return new Side(
                    memory, start, down, strided ? method.scalar(name + "Across", start.constant(1)) : Expr.of(1));
        }

        Expr rowStart(Body body, Expr row) {
            return body.let(
                    memory.name() + "Row",
                    memory.advance(start, row.to(start.type().lane()).mul(down)));
        }

        Place step(Expr rowStart, Expr i) {
            return memory.at(rowStart).plus(i.to(across.type().lane()).mul(across));
        }
    }

    private Converters() {}

    static void writeTo(Sources sources) {
        Conversion.all().forEach(conversion -> write(conversion, sources));
        Dequantizers.writeTo(sources);
        LoopClass table = new LoopClass(PACKAGE, "Converters", false);
        String type = table.imports().type("io.tilewright.DType");
        String nullable = table.imports().type("org.jspecify.annotations.Nullable");
        table.addMember(lines -> {
            lines.open("static @" + nullable + " Converter between(" + type + " from, " + type + " to)");
            for (Conversion conversion : Conversion.all()) {
                lines.statement("if (from == " + type + "." + conversion.from() + " && to == " + type + "."
                        + conversion.to() + ") return " + conversion.className() + ".INSTANCE");
            }
            lines.statement("return null").close();
        });
        sources.add(table, "Finds the converter between two types, if there is one.");
    }

    private static void write(Conversion conversion, Sources sources) {
        LoopClass type = new LoopClass(PACKAGE, conversion.className(), true).extending(PACKAGE + ".Converter");
        String override = "@" + type.imports().type("java.lang.Override");
        type.addMember(lines -> dispatch(conversion, false, lines.line(override)))
                .addMember(lines -> dispatch(conversion, true, lines.line(override)));
        for (Kind from : KINDS) {
            for (Kind to : KINDS) {
                type.add(rows(conversion, from, to, true)).add(strided(conversion, from, to));
            }
        }
        if (conversion.hasScalarInstruction()) {
            type.add(rows(conversion, Kind.ARRAY, Kind.ARRAY, false));
        }
        if (conversion.copies() && !conversion.from().format.isNarrow()) {
            type.add(transposed(conversion)).addMember(lines -> dispatchTransposed(conversion, lines.line(override)));
        }
        sources.add(type, "Copies " + conversion.from() + " elements to " + conversion.to() + " elements.");
    }

    /** Rows of at least a vector, whose elements are adjacent. */
    private static Procedure rows(Conversion conversion, Kind fromKind, Kind toKind, boolean inVectors) {
        Procedure.Builder method = new Procedure.Builder(name(inVectors ? "rows" : "longRows", fromKind, toKind));
        Side from = Side.declare(method, "from", conversion.from(), fromKind, false);
        Side to = Side.declare(method, "to", conversion.to(), toKind, false);
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_RUN);
        return method.build(all -> all.loop("row", rows, (each, row) -> {
            Expr source = from.rowStart(each, row);
            Expr target = to.rowStart(each, row);
            LaneFunction.OfOne vectors = conversion.inVectors();
            if (inVectors && vectors != null) {
                each.run(
                        cols,
                        Stmt.Edge.RAGGED,
                        (body, i) -> move(vectors, from.memory.at(source, i), to.memory.at(target, i), body));
            } else {
                each.loop(
                        "i",
                        cols,
                        (body, i) ->
                                move(conversion.inScalars(), from.memory.at(source, i), to.memory.at(target, i), body));
            }
        }));
    }

    private static Procedure strided(Conversion conversion, Kind fromKind, Kind toKind) {
        Procedure.Builder method = new Procedure.Builder(name("strided", fromKind, toKind));
        Side from = Side.declare(method, "from", conversion.from(), fromKind, true);
        Side to = Side.declare(method, "to", conversion.to(), toKind, true);
        Expr rows = method.size("rows", Procedure.SOME_COUNT);
        Expr cols = method.size("cols", Procedure.SOME_LENGTH);
        return method.build(all -> all.loop("row", rows, (each, row) -> {
            Expr source = from.rowStart(each, row);
            Expr target = to.rowStart(each, row);
            each.loop(
                    "i",
                    cols,
                    (body, i) -> move(conversion.inScalars(), from.step(source, i), to.step(target, i), body));
        }));
    }

    /** Arrays, with at least a vector each way. The squares at a ragged edge overlap those before them. */
    private static Procedure transposed(Conversion conversion) {
        Procedure.Builder method = new Procedure.Builder("transposed");
        Side from = Side.declare(method, "from", conversion.from(), Kind.ARRAY, false);
        Side to = Side.declare(method, "to", conversion.to(), Kind.ARRAY, false);
        Expr rows = method.size("rows", Procedure.SOME_COUNT.min(1).mul(Expr.LANES));
        Expr cols = method.size("cols", Procedure.SOME_COUNT.min(2).mul(Expr.LANES));
        return method.build(all -> all.loop("col", Expr.of(0), cols, Expr.LANES, (band, col) -> {
            Expr j = band.let("j", col.min(cols.sub(Expr.LANES)));
            band.loop("row", Expr.of(0), rows, Expr.LANES, (body, row) -> {
                Expr i = body.let("i", row.min(rows.sub(Expr.LANES)));
                Expr source =
                        body.let("source", from.start.add(j.mul(from.down)).add(i));
                Expr target = body.let("target", to.start.add(i.mul(to.down)).add(j));
                body.add(new Stmt.Transpose(from.memory.at(source), from.down, to.memory.at(target), to.down));
            });
        }));
    }

    private static void move(LaneFunction.OfOne arithmetic, Place from, Place to, Body body) {
        body.store(to, arithmetic.build(body, body.let("x", from.load())));
    }

    private static void dispatch(Conversion conversion, boolean strided, Lines lines) {
        String method = strided ? "strided" : "rows";
        lines.open("void " + method + "(Storage from, long fromAt, long fromDown, "
                + (strided ? "long fromAcross, " : "") + "Storage to, long toAt, long toDown, "
                + (strided ? "long toAcross, " : "") + "int rows, int cols)");
        for (Kind from : KINDS) {
            for (Kind to : KINDS) {
                String arguments = "(" + arguments("from", conversion.from(), from, strided) + ", "
                        + arguments("to", conversion.to(), to, strided) + ", rows, cols)";
                String test = "from.array() " + (from == Kind.ARRAY ? "!=" : "==") + " null && to.array() "
                        + (to == Kind.ARRAY ? "!=" : "==") + " null";
                boolean first = from == Kind.ARRAY && to == Kind.ARRAY;
                if (first && !strided && conversion.hasScalarInstruction()) {
                    lines.statement(
                            "if (" + test + " && cols >= " + LONG_ROW + ") " + name("longRows", from, to) + arguments);
                    first = false;
                }
                lines.statement((first ? "if (" : "else if (") + test + ") " + name(method, from, to) + arguments);
            }
        }
        lines.close();
    }

    private static void dispatchTransposed(Conversion conversion, Lines lines) {
        lines.open(
                        "void transpose(Storage from, long fromAt, long fromDown, Storage to, long toAt, long toDown, int rows, int cols)")
                .statement("transposed(" + arguments("from", conversion.from(), Kind.ARRAY, false) + ", "
                        + arguments("to", conversion.to(), Kind.ARRAY, false) + ", rows, cols)")
                .close();
    }

    private static String arguments(String side, Element element, Kind kind, boolean strided) {
        String cast = kind == Kind.ARRAY ? "(int) " : "";
        String memory = kind == Kind.ARRAY
                ? "(" + element.format.keyword() + "[]) " + side + ".array(), (int) " + side + "At"
                : side + ".segment(), " + side + "At * " + element.format.bytes();
        return memory + ", " + cast + side + "Down" + (strided ? ", " + cast + side + "Across" : "");
    }

    private static String name(String method, Kind from, Kind to) {
        return method + (from == Kind.ARRAY ? "" : "FromSegment") + (to == Kind.ARRAY ? "" : "ToSegment");
    }
}
