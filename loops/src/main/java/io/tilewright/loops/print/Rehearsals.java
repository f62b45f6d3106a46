package io.tilewright.loops.print;

import static java.util.stream.Collectors.joining;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.ir.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes what the runtime needs to get vector forms compiled: a call of each on memory that is not the user's. */
final class Rehearsals {
    private static final int NARROWEST_VECTOR_BYTES = 8;

    private Rehearsals() {}

    static void write(List<Procedure> procedures, Imports imports, Lines lines) {
        lines.line("/** Calls a vector form on stand-in data, so that the JIT compiler gets to know it. */")
                .line("@" + imports.lang("Override"))
                .open("protected void rehearse(int loop, int count, int length, int run, "
                        + imports.runtime("warm.Props") + " props)")
                .open("switch (loop)");
        for (int i = 0; i < procedures.size(); i++) {
            lines.statement("case " + i + " -> " + call(procedures.get(i), imports));
        }
        lines.line("default -> {}").close().close();
    }

    /** How many floats a vector must hold, so that the procedure's narrowest format still fills the smallest one. */
    static int fewestLanes(Procedure procedure) {
        List<Place> places = new ArrayList<>();
        Trees.eachExpression(procedure.body(), expr -> {
            if (expr instanceof Expr.Load(Place place)) {
                places.add(place);
            }
        });
        Trees.eachStatement(procedure.body(), stmt -> {
            if (stmt instanceof Stmt.Store store) {
                places.add(store.place());
            }
        });
        int narrowest = places.stream()
                .filter(Place::isVarying)
                .mapToInt(place -> place.format().bytes())
                .reduce(Float.BYTES, Math::min);
        return NARROWEST_VECTOR_BYTES / narrowest * (procedure.wide() ? 2 : 1);
    }

    private static String call(Procedure procedure, Imports imports) {
        Scope scope = new Scope();
        scope.declare(Procedure.SOME_COUNT, "count");
        scope.declare(Procedure.SOME_LENGTH, "length");
        scope.declare(Procedure.SOME_RUN, "run");
        ScalarPrinter samples = new ScalarPrinter(imports, scope, procedure.wide(), new ScalarFunctions());
        Set<Memory> written = procedure.written();
        return procedure.parameters().stream()
                .map(parameter -> switch (parameter) {
                    case Procedure.OfScalar scalar -> samples.print(scalar.sample());
                    case Procedure.OfMemory(Memory memory) -> memory(memory, written.contains(memory), imports);
                })
                .collect(joining(", ", "Vectors." + procedure.name() + "(", ")"));
    }

    private static String memory(Memory memory, boolean written, Imports imports) {
        String side = written ? "out" : "in";
        String plural = memory.format().keyword() + "s";
        return switch (memory.kind()) {
            case ARRAY, PARTIALS -> "props." + side + "()." + plural + "()";
            case SEGMENT -> "props." + side + "().segment()";
            case TILE -> imports.runtime("tile.PropTiles") + "." + side.toUpperCase(Locale.ROOT) + "." + plural;
            case ANY_TILE ->
                imports.runtime("tile.PropTiles") + "." + side.toUpperCase(Locale.ROOT) + ".anywhere("
                        + imports.type("io.tilewright.DType") + "." + memory.format() + ", count)";
        };
    }
}
