package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Memory.Kind;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import java.util.List;

/**
 * The parameters through which a loop of matmul gets a matrix whose rows are adjacent elements.
 *
 * @param down the elements from one row to the next
 */
record Matrix(Memory memory, Expr start, Expr down) {
    static final String PACKAGE = "io.tilewright.internal.matmul";
    static final List<Kind> KINDS = List.of(Kind.ARRAY, Kind.SEGMENT);

    /** The distance between rows in rehearsals. */
    private static final int SOME_STRIDE = 256;

    static Matrix declare(Procedure.Builder method, String name, Lane lane) {
        return declare(method, name, Format.of(lane), Kind.ARRAY);
    }

    static Matrix declare(Procedure.Builder method, String name, Format format, Kind kind) {
        Memory memory = method.memory(name, format, kind);
        Expr start = method.start(name + "At", memory);
        return new Matrix(memory, start, method.scalar(name + "Down", start.constant(SOME_STRIDE)));
    }

    /** A matrix whose stride is a constant to the JIT compiler, which then needs no range checks inside a loop. */
    static Matrix withStride(Procedure.Builder method, String name, Lane lane, Kind kind, Expr down) {
        Memory memory = method.memory(name, Format.of(lane), kind);
        Expr start = method.start(name + "At", memory);
        return new Matrix(memory, start, down.to(start.type().lane()));
    }

    /** The matrix that starts so many elements further on. */
    Matrix moved(String name, Expr elements, Body body) {
        return new Matrix(memory, body.let(name, memory.advance(start, elements)), down);
    }

    /** Where a row starts. */
    Expr row(Expr row) {
        return row.equals(Expr.of(0))
                ? start
                : memory.advance(start, row.to(down.type().lane()).mul(down));
    }

    /** The name of a method that takes this kind of memory. */
    static String method(String name, Kind kind) {
        return kind == Kind.ARRAY ? name : name + "OffHeap";
    }

    /** The arguments for a memory and a start, from the names of a {@code Storage} and of an index in it. */
    static String arguments(String storage, String index, Format format, Kind kind) {
        return kind == Kind.ARRAY
                ? cast(format, storage + ".array()") + ", (int) " + index
                : storage + ".segment(), " + index + (format.bytes() == 1 ? "" : " * " + format.bytes());
    }

    static String cast(Format format, String array) {
        return "(" + format.keyword() + "[]) " + array;
    }

    /** Opens a method that the class's base declares. */
    static Lines override(LoopClass type, Lines lines, String signature) {
        return lines.line("@" + type.imports().type("java.lang.Override")).open(signature);
    }

    static String storage(LoopClass type) {
        return type.imports().type("io.tilewright.internal.memory.Storage");
    }

    /** What stands before the call for one kind of memory, given the name of a {@code Storage}. */
    static String branch(String storage, Kind kind) {
        return kind == Kind.ARRAY ? "if (" + storage + ".array() != null) " : "else ";
    }
}
