package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Interprets a vector form or a scalar form at any vector width, so that no test needs the processor that has it. */
final class Machine {
    private static final int PARTIALS = 64;

    private final int lanes;
    private final Map<Memory, Number[]> memories = new HashMap<>();
    private final Map<Expr, Number[]> variables = new HashMap<>();
    private Number result;

    private Machine(int lanes) {
        this.lanes = lanes;
    }

    /** Gives what the form returns, if anything. An argument is a Number or a Number[], and a vector holds so many floats. */
    static Number run(Procedure form, int floatLanes, Object... arguments) {
        Machine machine = new Machine(form.wide() ? floatLanes / 2 : floatLanes);
        for (int i = 0; i < arguments.length; i++) {
            Number scalar = arguments[i] instanceof Number number ? number : null;
            switch (form.parameters().get(i)) {
                case Procedure.OfMemory(Memory memory) -> machine.memories.put(memory, (Number[]) arguments[i]);
                case Procedure.OfScalar parameter -> machine.set(parameter.variable(), _ -> scalar);
            }
        }
        machine.execute(form.body());
        return machine.result;
    }

    private void execute(List<Stmt> body) {
        for (Stmt stmt : body) {
            switch (stmt) {
                case Stmt.Let s -> set(s.variable(), lane -> s.value() == null ? null : value(s.value(), lane));
                case Stmt.Assign s -> set(s.variable(), lane -> value(s.value(), lane));
                case Stmt.Store s -> store(s);
                case Stmt.For s -> {
                    for (int i = index(s.start(), 0); i < index(s.end(), 0); i += index(s.step(), 0)) {
                        int turn = i;
                        set(s.index(), _ -> turn);
                        execute(s.body());
                    }
                }
                case Stmt.If s -> execute(index(s.condition(), 0) != 0 ? s.yes() : s.no());
                case Stmt.Block s -> execute(s.body());
                case Stmt.Return s -> result = value(s.value(), 0);
                case Stmt.Comment _, Stmt.Fence _ -> {}
                default ->
                    throw new UnsupportedOperationException(stmt.getClass().getSimpleName());
            }
        }
    }

    private void set(Expr.Variable variable, IntFunction<Number> value) {
        variables.put(variable, each(variable.type().varying(), value));
    }

    private Number[] each(boolean varying, IntFunction<Number> value) {
        return IntStream.range(0, varying ? lanes : 1).mapToObj(value).toArray(Number[]::new);
    }

    private void store(Stmt.Store store) {
        Place place = store.place();
        Number[] values = each(place.isVarying(), lane -> value(store.value(), lane));
        for (int lane = 0; lane < values.length; lane++) {
            if (store.mask() == null || index(store.mask(), lane) != 0) {
                memory(place)[address(place, lane)] = values[lane];
            }
        }
    }

    private Number value(Expr expr, int lane) {
        return switch (expr) {
            case Expr.Constant e -> e.value();
            case Expr.Variable e -> variables.get(e)[e.type().varying() ? lane : 0];
            case Expr.LaneCount _ -> lanes;
            case Expr.Load(Place place) -> memory(place)[address(place, lane)];
            case Expr.Unary e -> Elements.unary(e, value(e.operand(), lane));
            case Expr.Binary e ->
                Elements.binary(
                        e.operator(),
                        e.type().mask() ? Lane.I32 : e.type().lane(),
                        value(e.left(), lane),
                        value(e.right(), lane));
            case Expr.Fma e -> Elements.fma(value(e.left(), lane), value(e.right(), lane), value(e.addend(), lane));
            case Expr.Compare e -> Elements.compare(e.operator(), value(e.left(), lane), value(e.right(), lane));
            case Expr.Select e -> value(index(e.mask(), lane) != 0 ? e.yes() : e.no(), lane);
            case Expr.Convert e -> Elements.cast(e.lane(), value(e.operand(), lane));
            case Expr.Reinterpret e -> Elements.reinterpret(value(e.operand(), lane));
            case Expr.Call e -> {
                Body body = new Body();
                Expr returned = e.function().builder().build(body, e.arguments());
                execute(body.build());
                yield value(returned, lane);
            }
            case Expr.LaneIndex _ -> lane;
            case Expr.UpperLanes e -> lane & e.distance();
            case Expr.Swap e -> value(e.operand(), lane ^ e.distance());
            case Expr.Zip e -> value(lane % 2 == 0 ? e.even() : e.odd(), (e.upper() ? lanes + lane : lane) / 2);
            case Expr.FirstLane e -> value(e.operand(), 0);
            case Expr.Reduce(Operators.Binary operator, Expr operand) ->
                IntStream.range(0, lanes)
                        .mapToObj(each -> value(operand, each))
                        .reduce((a, b) ->
                                Elements.binary(operator, operand.type().lane(), a, b))
                        .orElseThrow();
            default -> throw new UnsupportedOperationException(expr.getClass().getSimpleName());
        };
    }

    private int index(Expr expr, int lane) {
        return value(expr, lane).intValue();
    }

    private int address(Place place, int lane) {
        return index(place.start(), lane) + index(place.position(), lane);
    }

    private Number[] memory(Place place) {
        return memories.computeIfAbsent(place.memory(), _ -> new Number[PARTIALS]);
    }
}
