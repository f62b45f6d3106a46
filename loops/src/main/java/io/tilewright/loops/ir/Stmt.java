package io.tilewright.loops.ir;

import io.tilewright.loops.ir.Expr.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a procedure. All control flow is uniform. */
public sealed interface Stmt {
    /** Declares a variable. Without a value, it is assigned before it is read. */
    record Let(Variable variable, @Nullable Expr value) implements Stmt {}

    /** Gives a variable its next value, which a loop carries into its next turn. */
    record Assign(Variable variable, Expr value) implements Stmt {}

    /** With a mask, which only the vector form has, the other lanes' elements stay as they are. */
    record Store(Place place, Expr value, @Nullable Expr mask) implements Stmt {}

    /** Counts up from {@code start} while below {@code end}. */
    record For(Variable index, Expr start, Expr end, Expr step, List<Stmt> body) implements Stmt {}

    record If(Expr condition, List<Stmt> yes, List<Stmt> no) implements Stmt {}

    /** Limits the scope of its variables. */
    record Block(List<Stmt> body) implements Stmt {}

    /**
     * Runs its body for each position from 0 to {@code length}. No element may depend on what another stores, and none
     * may read what it has stored itself.
     *
     * @param turns how many sets of accumulators take turns, so that a step need not wait for the last
     */
    record Run(Variable position, Expr length, Edge edge, List<Stmt> body, List<Total> totals, int turns)
            implements Stmt {}

    /** What the vector form may assume of a run's length. */
    enum Edge {
        /** It is a multiple of a vector's. */
        WHOLE,
        /** It is at least a vector's. Stores must stand in the run's body itself, since the first ones are put off. */
        RAGGED,
        /** As RAGGED, but it may be shorter than a vector, provided that a whole vector lies inside each array. */
        SHORT
    }

    /** A fold over a run. Its result is defined after the run. */
    record Total(Fold fold, Variable result) {}

    /** Adds an element to a total. It stands once in the run's body itself. */
    record Accumulate(Total total, Expr value) implements Stmt {}

    /** Copies a square of one vector a side, whose rows lie so many elements apart, and turns rows into columns. */
    record Transpose(Place from, Expr fromStride, Place to, Expr toStride) implements Stmt {}

    /** Keeps C2 from moving later loads above it. It costs no instruction on x86, and the scalar form drops it. */
    record Fence() implements Stmt {}

    record Comment(String text) implements Stmt {}

    record Return(Expr value) implements Stmt {}
}
