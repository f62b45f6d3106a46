package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.diagnostics.Location;
import java.util.List;
import java.util.Set;

/** A typed statement. A break, a continue and a return are all jumps to the end of a labeled statement. */
public sealed interface Stmt {
    static Stmt empty() {
        return new Block(List.of(), Integer.MAX_VALUE);
    }

    /** Whether it plainly ends in a jump on every path. */
    default boolean alwaysJumps() {
        return switch (this) {
            case Jump _, Yield _ -> true;
            case Block block ->
                !block.statements.isEmpty() && block.statements.getLast().alwaysJumps();
            case If branch -> branch.yes.alwaysJumps() && branch.no.alwaysJumps();
            default -> false;
        };
    }

    /** Variables from {@code firstLocal} on go out of scope at its end. */
    record Block(List<Stmt> statements, int firstLocal) implements Stmt {}

    record Evaluate(Expr expression) implements Stmt {}

    record If(Expr condition, Stmt yes, Stmt no, Location at) implements Stmt {}

    record Labeled(Label label, Stmt body) implements Stmt {}

    record Jump(Label label) implements Stmt {}

    /** Gives the innermost {@link Expr.Switch} its result of this index, and jumps to its end. */
    record Yield(int result, Label end) implements Stmt {}

    /**
     * What all loops have.
     *
     * @param exit where its breaks go
     * @param assigned the variables from outside that it assigns
     */
    record Repeat(Stmt body, Label exit, Set<Local> assigned, Location at) {}

    /** A loop with a condition; {@code update} runs after the body and before each later test. */
    record While(Expr condition, boolean testsFirst, Stmt update, Repeat repeat) implements Stmt {}

    /** A loop whose index rises by one to an end that does not change. */
    record Count(Local index, Expr start, Expr end, Repeat repeat) implements Stmt {}

    /** A loop over {@code Blocks}, or over a stream's shards. */
    record ForEach(Local element, Expr source, Repeat repeat) implements Stmt {}
}
