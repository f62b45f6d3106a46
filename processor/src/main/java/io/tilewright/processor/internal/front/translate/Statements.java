package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.Stmt;
import io.tilewright.processor.internal.ir.Value;

/** Builds statements. Each starts with no jump under way: what follows a jump is put where only the other paths go. */
final class Statements {
    /**
     * How many statements like {@code if (c) return;} in a row may each take the rest of their block into the other
     * branch. After that the branches are closed and a flag guards the next run, so the IR stays shallow.
     */
    private static final int MAX_ABSORBING = 8;

    /** Beyond this depth no statement takes in the rest of its block. */
    private static final int MAX_ABSORBING_DEPTH = 48;

    /** How far the building of a block has come. */
    private static final class Cursor {
        final Stmt.Block block;
        int next;
        boolean closingBranches;

        Cursor(Stmt.Block block) {
            this.block = block;
        }

        boolean atEnd() {
            return next == block.statements().size();
        }
    }

    private final Translation translation;

    Statements(Translation translation) {
        this.translation = translation;
    }

    void build(Stmt statement) {
        translation.countExpression();
        switch (statement) {
            case Stmt.Block block -> rest(new Cursor(block), 0);
            case Stmt.Evaluate evaluate -> translation.expressions.evaluate(evaluate.expression());
            case Stmt.If branch -> branch(branch, () -> {});
            case Stmt.Labeled labeled -> {
                build(labeled.body());
                translation.flow.land(labeled.label());
            }
            case Stmt.Jump jump -> translation.flow.jump(jump.label());
            case Stmt.Yield exit -> {
                translation.expressions.yieldResult(exit.result());
                translation.flow.jump(exit.end());
            }
            case Stmt.While loop -> translation.loops.build(loop);
            case Stmt.Count loop -> translation.loops.build(loop);
            case Stmt.ForEach loop -> translation.loops.build(loop);
        }
    }

    private void rest(Cursor cursor, int absorbing) {
        while (!cursor.atEnd() && translation.flow.running && !cursor.closingBranches) {
            translation.branches.unlessJumped(() -> untilJump(cursor, absorbing));
            cursor.closingBranches &= absorbing > 0;
        }
        leaveAtEnd(cursor);
    }

    private void untilJump(Cursor cursor, int absorbing) {
        while (!cursor.atEnd() && translation.flow.running && translation.flow.jumps.isEmpty()) {
            if (cursor.block.statements().get(cursor.next) instanceof Stmt.If branch && absorbs(branch)) {
                if (absorbing == MAX_ABSORBING) {
                    cursor.closingBranches = true;
                } else {
                    cursor.next++;
                    branch(branch, () -> rest(cursor, absorbing + 1));
                }
                break;
            }
            build(cursor.block.statements().get(cursor.next++));
        }
        leaveAtEnd(cursor);
    }

    private boolean absorbs(Stmt.If branch) {
        return branch.yes().alwaysJumps() != branch.no().alwaysJumps()
                && translation.regionDepth() < MAX_ABSORBING_DEPTH;
    }

    /** Done inside each branch, so that the block's variables are not merged. */
    private void leaveAtEnd(Cursor cursor) {
        if (cursor.atEnd() || !translation.flow.running) {
            translation.flow.leaveScope(cursor.block.firstLocal());
        }
    }

    /** {@code afterwards} goes at the end of the arm that does not jump. */
    private void branch(Stmt.If branch, Runnable afterwards) {
        Value condition = translation.expressions.single(branch.condition());
        translation.branches.branch(
                translation.inliner.locate(branch.at()),
                condition,
                () -> arm(branch.yes(), afterwards),
                () -> arm(branch.no(), afterwards));
    }

    private void arm(Stmt statement, Runnable afterwards) {
        build(statement);
        if (!statement.alwaysJumps()) {
            afterwards.run();
        }
    }
}
