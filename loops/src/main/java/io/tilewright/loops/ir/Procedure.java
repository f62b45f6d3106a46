package io.tilewright.loops.ir;

import io.tilewright.loops.ir.Expr.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One method in the loop IR. If it has a run or a transpose, it gets a vector form and a scalar form, which give the
 * same bits. The runtime rehearses the vector form on memory of its own until the JIT compiler has compiled it.
 *
 * @param work how many elements a call handles, as a long; a call for which this is 0 takes the scalar form
 * @param wide whether it has varying 64-bit lanes, which halves {@link Expr#LANES}
 */
public record Procedure(String name, List<Parameter> parameters, Expr work, List<Stmt> body, boolean wide) {
    /** In rehearsals: a small number, from 1 to 3. */
    public static final Variable SOME_COUNT = new Variable("count", Type.uniform(Lane.I32));

    /** In rehearsals: a length from 3 to 200. Some are shorter than a vector, some ragged and some whole. */
    public static final Variable SOME_LENGTH = new Variable("length", Type.uniform(Lane.I32));

    /**
     * In rehearsals: a length of at least a vector. C2 hoists a segment's range checks only out of a loop that it has seen
     * to take three turns on average, so these are longer.
     */
    public static final Variable SOME_RUN = new Variable("run", Type.uniform(Lane.I32));

    public sealed interface Parameter {}

    /** In rehearsals an array or a segment has 16,384 elements. Those that are only read hold 1. */
    public record OfMemory(Memory memory) implements Parameter {}

    /**
     * A scalar.
     *
     * @param sample its value in rehearsals, which must reach every branch of the vector form
     * @param size whether the vector form may return at once if it is 0. Its sample is then 0 if
     *     {@link #SOME_COUNT}, {@link #SOME_LENGTH} and {@link #SOME_RUN} are, which is how rehearsals make cheap calls
     */
    public record OfScalar(Variable variable, Expr sample, boolean size) implements Parameter {}

    public Procedure withBody(List<Stmt> newBody) {
        return new Procedure(name, parameters, work, newBody, wide);
    }

    /** The type that it returns, if any. */
    public @Nullable Type result() {
        return !body.isEmpty() && body.getLast() instanceof Stmt.Return(Expr value) ? value.type() : null;
    }

    /** The memory that it stores to. */
    public Set<Memory> written() {
        Set<Memory> written = new LinkedHashSet<>();
        Trees.eachStatement(body, stmt -> {
            if (stmt instanceof Stmt.Store store) {
                written.add(store.place().memory());
            } else if (stmt instanceof Stmt.Transpose square) {
                written.add(square.to().memory());
            }
        });
        return written;
    }

    public boolean hasVectorForm() {
        boolean[] found = {false};
        Trees.eachStatement(body, stmt -> found[0] |= stmt instanceof Stmt.Run || stmt instanceof Stmt.Transpose);
        return found[0];
    }

    /** Declares a procedure's parameters, in order, and then builds it. */
    public static final class Builder {
        private final String name;
        private final List<Parameter> parameters = new ArrayList<>();

        public Builder(String name) {
            this.name = name;
        }

        public Memory memory(String memoryName, Format format, Memory.Kind kind) {
            Memory memory = new Memory(memoryName, format, kind);
            parameters.add(new OfMemory(memory));
            return memory;
        }

        public Memory array(String arrayName, Format format) {
            return memory(arrayName, format, Memory.Kind.ARRAY);
        }

        /** A place to start in {@code memory}: an int index, or a long offset in a segment. */
        public Variable start(String startName, Memory memory) {
            return scalar(startName, Expr.Constant.of(memory.kind().start(), 0));
        }

        public Variable scalar(String scalarName, Expr sample) {
            return add(scalarName, sample, false);
        }

        /** A count or a length: see {@link OfScalar}. */
        public Variable size(String sizeName, Expr sample) {
            return add(sizeName, sample, true);
        }

        /** With the product of all sizes as its work. */
        public Procedure build(Consumer<Body> code) {
            Expr work = null;
            for (Parameter parameter : parameters) {
                if (parameter instanceof OfScalar scalar && scalar.size()) {
                    Expr size = scalar.variable().to(Lane.I64);
                    work = work == null ? size : work.mul(size);
                }
            }
            return build(work == null ? Expr.Constant.of(Lane.I64, 1) : work, code);
        }

        public Procedure build(Expr work, Consumer<Body> code) {
            List<Stmt> body = Body.of(code);
            return new Procedure(name, List.copyOf(parameters), work.to(Lane.I64), body, isWide(body));
        }

        private Variable add(String variableName, Expr sample, boolean size) {
            Variable variable = new Variable(variableName, sample.type());
            parameters.add(new OfScalar(variable, sample, size));
            return variable;
        }
    }

    private static boolean isWide(List<Stmt> body) {
        boolean[] wide = {false};
        Trees.eachExpression(body, expr -> {
            wide[0] |= expr.type().varying() && expr.type().lane().bytes() == Long.BYTES;
            if (expr instanceof Expr.Call call && call.type().varying()) {
                wide[0] |= isWide(Body.of(
                        pasted -> pasted.let("result", call.function().builder().build(pasted, call.arguments()))));
            }
        });
        Trees.eachStatement(
                body,
                stmt -> wide[0] |= switch (stmt) {
                    case Stmt.Store store ->
                        store.place().isVarying() && store.place().format().bytes() == Long.BYTES;
                    case Stmt.Transpose square -> square.from().format().bytes() == Long.BYTES;
                    case Stmt.Accumulate step ->
                        step.total().fold().identity().stream()
                                .anyMatch(first -> first.type().lane().bytes() == Long.BYTES);
                    default -> false;
                });
        return wide[0];
    }
}
