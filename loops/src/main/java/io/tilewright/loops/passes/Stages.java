package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.ir.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Cuts a run's body into stages, where its steps form one long chain. A processor sees only about 70 vector instructions
 * ahead, so it would wait at every link. Each stage gets a loop of its own over a strip of the run, in which it overlaps
 * several vectors, and leaves its values to the next in a small array. No result changes.
 */
final class Stages {
    /** The elements of a strip. The runtime's {@code Partials} has room for {@link #SLOTS} of them. */
    static final int STRIP = 256;

    static final int SLOTS = 6;

    /** A shorter chain gains less than its stages cost. */
    private static final int LONG_CHAIN = 24;

    private static final int STAGE_CHAIN = 10;

    private final Memory floats = new Memory("strip", Format.F32, Memory.Kind.STRIPS);
    private final Memory doubles = new Memory("wideStrip", Format.F64, Memory.Kind.STRIPS);

    /** The body of each stage, for the strip that starts at {@code first}. There is just one if nothing is cut. */
    List<List<Stmt>> of(Stmt.Run run, Expr first) {
        List<Stmt> body = run.body();
        List<Integer> cuts = cuts(body);
        List<List<Stmt>> stages = new ArrayList<>();
        Map<Variable, Integer> slots = new HashMap<>();
        for (int stage = 1; stage < cuts.size(); stage++) {
            int start = cuts.get(stage - 1);
            int end = cuts.get(stage);
            Body out = new Body();
            for (Stmt.Let let : needed(body, start, end)) {
                Variable variable = let.variable();
                Integer slot = slots.get(variable);
                Expr kept =
                        slot == null ? null : place(variable, slot, first, run).load();
                out.add(kept == null ? let : new Stmt.Let(variable, asLaneOf(variable, kept)));
            }
            out.addAll(body.subList(start, end));
            List<Variable> live = live(body, end);
            slots.keySet().retainAll(live);
            for (Variable variable : live) {
                if (!slots.containsKey(variable)) {
                    int slot = IntStream.range(0, SLOTS)
                            .filter(free -> !slots.containsValue(free))
                            .findFirst()
                            .orElseThrow();
                    slots.put(variable, slot);
                    Place place = place(variable, slot, first, run);
                    out.store(place, asLaneOf(place.load(), variable));
                }
            }
            stages.add(out.build());
        }
        return stages;
    }

    /** Where each stage starts, and then the body's end. Only the last stage stores, folds or branches. */
    private static List<Integer> cuts(List<Stmt> body) {
        List<Integer> cuts = new ArrayList<>(List.of(0));
        int pure = (int) body.stream()
                .takeWhile(stmt -> stmt instanceof Stmt.Let || stmt instanceof Stmt.Comment)
                .count();
        if (isCuttable(body) && chain(body.subList(0, pure)) >= LONG_CHAIN) {
            for (int at = 1; at < pure; at++) {
                if (body.get(at - 1) instanceof Stmt.Let
                        && chain(body.subList(cuts.getLast(), at)) >= STAGE_CHAIN
                        && chain(body.subList(at, pure)) >= STAGE_CHAIN / 2
                        && fitsSlots(live(body, at))) {
                    cuts.add(at);
                }
            }
        }
        cuts.add(body.size());
        return cuts;
    }

    private static boolean isCuttable(List<Stmt> body) {
        boolean[] assigns = {false};
        Trees.eachStatement(body, stmt -> assigns[0] |= stmt instanceof Stmt.Assign);
        return !assigns[0];
    }

    private static boolean fitsSlots(List<Variable> live) {
        return live.size() <= SLOTS
                && live.stream().noneMatch(variable -> variable.type().mask());
    }

    /** The most operations in these statements that each need the one before. */
    private static int chain(List<Stmt> steps) {
        Map<Expr, Integer> depths = new HashMap<>();
        int longest = 0;
        for (Stmt step : steps) {
            if (step instanceof Stmt.Let(Variable variable, Expr value) && value != null) {
                int depth = depth(value, depths);
                depths.put(variable, depth);
                longest = Math.max(longest, depth);
            }
        }
        return longest;
    }

    private static int depth(Expr expr, Map<Expr, Integer> depths) {
        if (expr instanceof Variable || !expr.type().varying()) {
            return depths.getOrDefault(expr, 0);
        }
        int deepest = 0;
        for (Expr operand : Trees.operands(expr)) {
            deepest = Math.max(deepest, depth(operand, depths));
        }
        return deepest + (expr instanceof Expr.Reinterpret ? 0 : 1);
    }

    /** The values that must be kept across a cut at this place. */
    private static List<Variable> live(List<Stmt> body, int cut) {
        return needed(body, cut, body.size()).stream()
                .filter(let -> !isRepeated(let))
                .map(Stmt.Let::variable)
                .toList();
    }

    /** The earlier declarations that the statements from {@code start} to {@code end} need, in order. */
    private static List<Stmt.Let> needed(List<Stmt> body, int start, int end) {
        Set<Expr> used = new HashSet<>();
        noteVariables(body.subList(start, end), used);
        List<Stmt.Let> needed = new ArrayList<>();
        for (Stmt stmt : body.subList(0, start).reversed()) {
            if (stmt instanceof Stmt.Let let && used.contains(let.variable())) {
                needed.addFirst(let);
                if (isRepeated(let)) {
                    noteVariables(List.of(let), used);
                }
            }
        }
        return needed;
    }

    private static void noteVariables(List<Stmt> statements, Set<Expr> used) {
        Trees.eachExpression(statements, expr -> {
            if (expr instanceof Variable) {
                used.add(expr);
            }
        });
    }

    /** A scalar or a load costs no more to repeat than to keep. */
    private static boolean isRepeated(Stmt.Let let) {
        return !let.variable().type().varying() || let.value() instanceof Expr.Load;
    }

    private Place place(Variable variable, int slot, Expr first, Stmt.Run run) {
        Memory memory = variable.type().lane().bytes() == Lane.F32.bytes() ? floats : doubles;
        return memory.at(Expr.of(slot * STRIP).sub(first), run.position());
    }

    /** Integers are kept as the floating-point numbers of the same bits. */
    private static Expr asLaneOf(Expr model, Expr value) {
        return model.type().lane() == value.type().lane() ? value : value.reinterpret();
    }
}
