package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Opaque;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import io.tilewright.processor.fuzz.Variable.TileVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes a {@code concurrently}. It first draws one order of all the pushes and pops of a round that fits the slots, and
 * gives each stage its share of that order. FIFOs are deterministic, so then no schedule can deadlock.
 */
final class Pipeline {
    /**
     * What is the same at all ends of a FIFO. A {@code primed} one holds a tile from before the first round until after
     * the last. Each round moves {@code burst} tiles if {@code guard} is null or holds.
     */
    private record Traffic(String type, double bound, int burst, String guard, boolean primed) {}

    /** One end's turn in a round. The kernel knows the end as {@code fifo}. */
    private record Turn(int stage, boolean push, Opaque fifo, Shape shape, Traffic traffic) {}

    private final Scope host;
    private final Dice dice;
    private final Program program;
    private final int stages;
    private final List<Turn> order = new ArrayList<>();

    /** Ranges and guards that each stage works out for itself at the start of a round. */
    private Scope round;

    private String roundHeader;

    Pipeline(Scope host) {
        this.host = host;
        this.dice = host.dice;
        this.program = host.program;
        this.stages = dice.pick(List.of(1, 2, 2, 2, 3, 3, 4));
    }

    boolean write() {
        Scope shared = host.lambdaBody();
        startRound(shared);
        // In a ring one tile goes round, and the stage that holds it may touch any memory.
        boolean ring = stages > 1 && dice.percent(25);
        if (ring) {
            for (int stage = 0; stage < stages; stage++) {
                order.addAll(plain(stage, (stage + 1) % stages, round.shape(), traffic(1, null, false)));
            }
        } else {
            for (int i = dice.between(1, stages + 1); i > 0; i--) {
                mergeIn(fifo(shared));
            }
            if (dice.percent(60) && program.takeRisk()) {
                mergeIn(unbalanced());
            }
        }
        List<List<TensorVariable>> owned = shareOut(shared);
        List<TensorVariable> written = owned.stream().flatMap(List::stream).toList();
        Scope lambdas = host.nested();
        for (int stage = 0; stage < stages; stage++) {
            Scope caller = shared.nested();
            if (!ring) {
                Grids.share(caller, owned.get(stage), written, UnaryOperator.identity());
            }
            stage(stage, caller, ring && stage > 0);
            lambdas.block("() -> {", caller, stage + 1 < stages ? "}," : "}");
        }
        return host.block("concurrently(", lambdas, ");");
    }

    private void startRound(Scope shared) {
        round = shared.loopBody(ControlFlow.MOST_BLOCKS);
        round.inLoop = false;
        if (dice.percent(60)) {
            Axis range = shared.range();
            roundHeader = "for (Range %s : %s) {"
                    .formatted(ControlFlow.blockOf(range, round).name(), ControlFlow.blocks(range, dice));
        } else {
            String counter = program.fresh("i");
            round.variables.add(new Variable.Index(counter, Signature.ALL));
            roundHeader = "for (int %s = 0; %1$s < %s; %1$s++) {"
                    .formatted(counter, new Scalars(shared).count(Signature.LEAST_EXTENT, 0));
        }
    }

    private List<List<TensorVariable>> shareOut(Scope shared) {
        List<List<TensorVariable>> owned = new ArrayList<>();
        for (int stage = 0; stage < stages; stage++) {
            owned.add(new ArrayList<>());
        }
        int next = 0;
        for (TensorVariable tensor : dice.shuffled(shared.all(TensorVariable.class, TensorVariable::writable))) {
            int stage = next % stages;
            boolean free = IntStream.range(0, stages)
                    .allMatch(other -> other == stage || !Grids.overlapsAny(tensor, owned.get(other)));
            if (free && dice.percent(75)) {
                owned.get(stage).add(tensor);
                next++;
            }
        }
        return owned;
    }

    /** Declares a FIFO, and gives its turns in an order that works. */
    private List<Turn> fifo(Scope shared) {
        if (dice.percent(15)) {
            return plain(anyStage(), anyStage(), shared.shape(), traffic(1, null, true));
        }
        String guard = dice.percent(20) ? new Scalars(round).condition(0) : null;
        Traffic traffic = traffic(dice.percent(25) ? dice.between(2, 3) : 1, guard, false);
        Shape shape = round.shape();
        String kind = dice.word("plain plain plain fanOut splitRows splitRows splitCols splitCols");
        Axis split = kind.equals("splitRows") ? shape.rows() : shape.cols();
        if (kind.equals("plain") || (split.unit() && !kind.equals("fanOut"))) {
            return plain(anyStage(), anyStage(), shape, traffic);
        }
        int lanes = dice.between(1, 3);
        String name = declare(traffic, "." + kind + "(" + lanes + ")");
        boolean joins = !kind.equals("fanOut") && dice.percent(45);
        List<Turn> turns = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane++) {
            Shape part = shape;
            if (!kind.equals("fanOut")) {
                Axis piece = round.declareRange(split, "%s.part(%d, %d)".formatted(split.name(), lane, lanes));
                part = kind.equals("splitRows") ? new Shape(piece, shape.cols()) : new Shape(shape.rows(), piece);
            }
            turns.add(new Turn(anyStage(), joins, end(name + ".lane(" + lane + ")"), part, traffic));
        }
        turns = dice.shuffled(turns);
        turns.add(joins ? lanes : 0, new Turn(anyStage(), !joins, end(name), shape, traffic));
        return turns;
    }

    private Traffic traffic(int burst, String guard, boolean primed) {
        String type = dice.percent(20) ? "IntTile" : Real.any(dice).type;
        return new Traffic(type, Real.of(type) == null ? Value.ANY : program.anyBound(), burst, guard, primed);
    }

    private List<Turn> plain(int from, int to, Shape shape, Traffic traffic) {
        String name = declare(traffic, "");
        Turn push = new Turn(from, true, end(name), shape, traffic);
        Turn pop = new Turn(to, false, end(name), shape, traffic);
        return traffic.primed() ? List.of(pop, push) : List.of(push, pop);
    }

    private String declare(Traffic traffic, String lanes) {
        String name = program.fresh("fifo");
        host.line("Fifo %s = fifo(%d)%s;", name, traffic.burst() + dice.below(2), lanes);
        return name;
    }

    private Opaque end(String argument) {
        return new Opaque(program.fresh("end"), "Fifo", argument);
    }

    private int anyStage() {
        return dice.below(stages);
    }

    private void mergeIn(List<Turn> turns) {
        int position = -1;
        for (Turn turn : turns) {
            position = dice.between(position + 1, order.size());
            order.add(position, turn);
        }
    }

    /** With {@code roundsOnly}, the stage touches no tensor before its first round or after its last. */
    private void stage(int stage, Scope caller, boolean roundsOnly) {
        List<Turn> turns = order.stream().filter(turn -> turn.stage() == stage).toList();
        List<Turn> primed =
                turns.stream().filter(turn -> turn.traffic().primed()).toList();
        turns.forEach(turn -> caller.variables.add(turn.fifo()));
        Scope.Kind kind = dice.percent(60) ? Scope.Kind.CubeKernel : Scope.Kind.VectorKernel;
        if (primed.isEmpty() && dice.percent(20)) {
            Scope loop = enterRound(caller);
            Scope kernel = stageKernel(loop, kind);
            take(turns, kernel);
            loop.line("%s;", loop.call(kernel, true, "void"));
            caller.block(roundHeader, loop, "}");
            return;
        }
        Scope kernel = stageKernel(caller, kind);
        List<TensorVariable> withheld = roundsOnly ? kernel.all(TensorVariable.class, _ -> true) : List.of();
        kernel.variables.removeAll(withheld);
        int known = kernel.variables.size();
        if (dice.percent(60)) {
            new TileState(kernel).declareMutable();
        }
        primed.stream().filter(Turn::push).forEach(turn -> move(turn, kernel));
        Scope loop = enterRound(kernel);
        loop.variables.addAll(withheld);
        take(turns, loop);
        kernel.block(roundHeader, loop, "}");
        primed.stream().filter(turn -> !turn.push()).forEach(turn -> move(turn, kernel));
        new Statements(kernel).observeFrom(known);
        caller.line("%s;", caller.call(kernel, true, "void"));
    }

    private static Scope stageKernel(Scope caller, Scope.Kind kind) {
        Scope kernel = caller.kernelBody(kind);
        kernel.exit = null;
        kernel.depth = 2;
        kernel.variables.replaceAll(v -> v instanceof Opaque end ? new Opaque(end.name(), end.type(), end.name()) : v);
        return kernel;
    }

    private Scope enterRound(Scope outer) {
        Scope loop = outer.loopBody(ControlFlow.MOST_BLOCKS);
        loop.inLoop = false;
        loop.lines.addAll(round.lines);
        round.variables.stream()
                .filter(v -> (v instanceof Axis || v instanceof Variable.Index) && !loop.variables.contains(v))
                .forEach(loop.variables::add);
        return loop;
    }

    private void take(List<Turn> turns, Scope scope) {
        for (Turn turn : turns) {
            Traffic traffic = turn.traffic();
            Scope guarded = traffic.guard() == null ? scope : scope.nested();
            if (traffic.burst() > 1 && dice.percent(50)) {
                Scope loop = guarded.loopBody(traffic.burst());
                loop.inLoop = false;
                move(turn, loop);
                guarded.block(
                        "for (int %s = 0; %1$s < %d; %1$s++) {".formatted(program.fresh("i"), traffic.burst()),
                        loop,
                        "}");
            } else {
                for (int i = 0; i < traffic.burst(); i++) {
                    move(turn, guarded);
                }
            }
            if (traffic.guard() != null) {
                scope.block("if (" + traffic.guard() + ") {", guarded, "}");
            }
        }
    }

    /** Other statements come only before a push or after a pop, which in a ring is while the stage holds the tile. */
    private void move(Turn turn, Scope scope) {
        double bound = turn.traffic().bound();
        String type = turn.traffic().type();
        TileState state = new TileState(scope);
        if (turn.push()) {
            new Statements(scope).some(dice.below(2));
            Value tile = state.value(type, turn.shape(), dice.below(3)).fitting(bound, dice);
            scope.line("%s.push(%s);", turn.fifo().name(), tile.code());
            return;
        }
        Real real = Real.of(type);
        String pop = ".pop" + (real == null ? "Ints" : real.suffix) + "()";
        Value popped = new Value(turn.fifo().name() + pop, real, bound, bound == Value.WIDE);
        TileVariable tile = state.constant(type, turn.shape(), popped);
        scope.declare(tile, popped.code());
        if (dice.percent(60)) {
            state.update();
        }
        new Statements(scope).some(dice.below(2));
        if (dice.percent(70)) {
            new Stores(scope).observe(tile);
        }
    }

    /**
     * A FIFO of which one end is used when there is trouble, which deadlocks or leaves tiles behind. The other end is
     * never used, but javac cannot know that.
     */
    private List<Turn> unbalanced() {
        int pushesWhen = dice.between(1, 2);
        Traffic pushes = new Traffic("Tile", Value.ANY, 1, Signature.TROUBLE + " == " + pushesWhen, false);
        Traffic pops = new Traffic("Tile", Value.ANY, 1, Signature.TROUBLE + " == " + (3 - pushesWhen), false);
        String name = declare(pushes, "");
        Shape shape = round.shape();
        return List.of(
                new Turn(anyStage(), true, end(name), shape, pushes),
                new Turn(anyStage(), false, end(name), shape, pops));
    }
}
