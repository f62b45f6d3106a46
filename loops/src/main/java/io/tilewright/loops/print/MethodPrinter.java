package io.tilewright.loops.print;

import static java.util.stream.Collectors.joining;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.ir.Trees;
import io.tilewright.loops.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Writes one form of a procedure as a method: its signature, what it takes from its memory first, and its statements. */
final class MethodPrinter {
    private final Procedure procedure;
    private final Imports imports;
    private final Scope scope = new Scope();
    private final ScalarPrinter scalars;
    private final VectorPrinter vectors;
    private final List<String> names = new ArrayList<>();
    private final String signature;

    MethodPrinter(
            Procedure procedure, Imports imports, VectorConstants constants, Function<Expr.Call, String> functions) {
        this.procedure = procedure;
        this.imports = imports;
        Set<Expr> carried = new HashSet<>();
        Trees.eachStatement(procedure.body(), stmt -> {
            if (stmt instanceof Stmt.Assign assign) {
                carried.add(assign.variable());
            }
        });
        scalars = new ScalarPrinter(imports, scope, procedure.wide(), functions);
        vectors = new VectorPrinter(imports, scope, scalars, constants, procedure, carried);
        Type result = procedure.result();
        signature = procedure.parameters().stream()
                .map(this::parameter)
                .collect(joining(
                        ", ",
                        (result == null ? "void" : ScalarPrinter.type(result)) + " " + procedure.name() + "(",
                        ")"));
    }

    /** The result type, the name and the parameters. */
    String signature() {
        return signature;
    }

    /** The parameters' names, in order. */
    List<String> names() {
        return names;
    }

    /** An expression of the parameters. */
    String print(Expr expr) {
        return scalars.print(expr);
    }

    void writeScalar(Lines lines) {
        lines.open("static " + signature);
        takeArrays(false, lines);
        statements(procedure.body(), lines);
        lines.close();
    }

    void writeVector(Lines lines) {
        lines.open("static " + signature);
        String empty = procedure.parameters().stream()
                .filter(parameter -> parameter instanceof Procedure.OfScalar scalar && scalar.size())
                .map(size -> scope.nameOf(((Procedure.OfScalar) size).variable()) + " == 0")
                .collect(joining(" || "));
        if (!empty.isEmpty()) {
            lines.statement("if (" + empty + ") return" + (procedure.result() == null ? "" : " 0"));
        }
        for (Procedure.Parameter parameter : procedure.parameters()) {
            if (parameter instanceof Procedure.OfMemory(Memory memory) && memory.kind() == Memory.Kind.SEGMENT) {
                String name = scope.nameOf(memory);
                lines.statement(name + " = " + asNative(name));
            }
        }
        takeArrays(true, lines);
        statements(procedure.body(), lines);
        lines.close();
    }

    private String parameter(Procedure.Parameter parameter) {
        String type = switch (parameter) {
            case Procedure.OfScalar scalar -> {
                names.add(scope.declare(scalar.variable(), scalar.variable().name()));
                yield ScalarPrinter.type(scalar.variable().type());
            }
            case Procedure.OfMemory(Memory memory) -> {
                names.add(scope.declareParameter(memory));
                yield switch (memory.kind()) {
                    case ARRAY, PARTIALS -> memory.format().keyword() + "[]";
                    case SEGMENT -> imports.type("java.lang.foreign.MemorySegment");
                    case TILE, ANY_TILE -> imports.runtime("tile.TileBuffer");
                };
            }
        };
        return type + " " + names.getLast();
    }

    private String asNative(String segment) {
        return imports.runtime("platform.Lanes") + ".NATIVE.cast(" + segment + ")";
    }

    private void takeArrays(boolean inVectors, Lines lines) {
        Set<Memory> used = new LinkedHashSet<>();
        Trees.eachExpression(procedure.body(), expr -> {
            if (expr instanceof Expr.Load(Place place)) {
                used.add(place.memory());
            } else if (expr instanceof Expr.Pick pick) {
                used.add(pick.first().memory());
            }
        });
        used.addAll(procedure.written());
        int partials = 0;
        for (Memory memory : used) {
            String keyword = memory.format().keyword();
            String source = switch (memory.kind()) {
                case ARRAY, SEGMENT -> "";
                case TILE -> "(" + keyword + "[]) " + scope.parameterOf(memory) + ".data";
                case ANY_TILE -> "(" + keyword + "[]) " + scope.parameterOf(memory) + ".array()";
                case PARTIALS -> imports.runtime("warm.Partials") + "." + keyword + "s(" + partials++ + ")";
            };
            if (!source.isEmpty()) {
                lines.statement(keyword + "[] " + scope.declare(memory, memory.name() + "Data") + " = " + source);
            }
            if (memory.kind() == Memory.Kind.ANY_TILE) {
                String segment = scope.parameterOf(memory) + ".segment()";
                lines.statement(imports.type("java.lang.foreign.MemorySegment") + " " + scope.declareSegment(memory)
                        + " = " + (inVectors ? asNative(segment) : segment));
            }
        }
    }

    private void block(List<Stmt> body, Lines lines) {
        scope.enter();
        statements(body, lines);
        scope.leave();
    }

    private void statements(List<Stmt> body, Lines lines) {
        for (Stmt stmt : body) {
            switch (stmt) {
                case Stmt.Let s -> let(s, lines);
                case Stmt.Assign s ->
                    lines.statement(scope.nameOf(s.variable()) + " = "
                            + value(s.value(), s.variable().type()));
                case Stmt.Store s ->
                    (s.place().isVarying() ? vectors.store(s) : scalars.store(s.place(), s.value()))
                            .forEach(lines::statement);
                case Stmt.For s -> loop(s, lines);
                case Stmt.If s -> {
                    block(s.yes(), lines.open("if (" + scalars.print(s.condition()) + ")"));
                    if (!s.no().isEmpty()) {
                        block(s.no(), lines.reopen("else"));
                    }
                    lines.close();
                }
                case Stmt.Block s -> {
                    block(s.body(), lines.open(""));
                    lines.close();
                }
                case Stmt.Fence _ -> lines.statement(imports.type("java.lang.invoke.VarHandle") + ".acquireFence()");
                case Stmt.Comment s -> lines.comment(s.text());
                case Stmt.Return s -> lines.statement("return " + scalars.print(s.value()));
                case Stmt.Run _, Stmt.Accumulate _, Stmt.Transpose _ ->
                    throw new IllegalStateException(
                            "a pass left a " + stmt.getClass().getSimpleName());
            }
        }
    }

    private void let(Stmt.Let let, Lines lines) {
        Type type = let.variable().type();
        String value = switch (let.value()) {
            case null -> "";
            case Expr.Patch patch when type.varying() -> " = " + vectors.patch(patch, lines);
            case Expr expr -> " = " + value(expr, type);
        };
        String name = scope.declare(let.variable(), let.variable().name());
        lines.statement((type.varying() ? vectors.type(type) : ScalarPrinter.type(type)) + " " + name + value);
    }

    private String value(Expr value, Type wanted) {
        return wanted.varying() ? vectors.vector(value) : vectors.scalar(value);
    }

    private void loop(Stmt.For loop, Lines lines) {
        scope.enter();
        String index = scope.declare(loop.index(), loop.index().name());
        String next = loop.step().equals(loop.index().constant(1)) ? "++" : " += " + scalars.print(loop.step());
        lines.open("for (" + ScalarPrinter.type(loop.index().type()) + " " + index + " = " + scalars.print(loop.start())
                + "; " + scalars.print(loop.index().lt(loop.end())) + "; " + index + next + ")");
        statements(loop.body(), lines);
        lines.close();
        scope.leave();
    }
}
