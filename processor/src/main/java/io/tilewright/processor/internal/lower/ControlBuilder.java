package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Builds the branches and loops that lowerings add, which give no results. */
final class ControlBuilder {
    private ControlBuilder() {}

    /** Adds an {@code if} with an {@code else}, or only the side that a constant condition picks. */
    static void either(
            RegionBuilder out,
            Location at,
            Value condition,
            Consumer<RegionBuilder> then,
            Consumer<RegionBuilder> orElse) {
        if (condition.constant() instanceof Boolean holds) {
            (holds ? then : orElse).accept(out);
            return;
        }
        List<Region> sides = List.of(region(List.of(), then, List.of()), region(List.of(), orElse, List.of()));
        out.add(new Op(Control.IF, List.of(condition), List.of(), sides, at));
    }

    /** Adds a loop whose index, named {@code name}, runs from 0 up to {@code count}. */
    static void repeat(
            RegionBuilder out, Location at, String name, Value count, BiConsumer<RegionBuilder, Value> body) {
        Value index = Value.variable(Scalar.INT, name);
        Region region = region(List.of(index), inner -> body.accept(inner, index), List.of(Value.TRUE));
        out.add(new Op(Control.FOR, List.of(Value.ZERO, count), List.of(), List.of(region), at));
    }

    private static Region region(List<Value> params, Consumer<RegionBuilder> content, List<Value> yields) {
        RegionBuilder builder = new RegionBuilder();
        content.accept(builder);
        return builder.build(params, yields);
    }
}
