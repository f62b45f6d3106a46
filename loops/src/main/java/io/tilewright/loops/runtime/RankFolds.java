package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.print.Lines;
import io.tilewright.loops.print.LoopClass;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The innermost loops of a reduction between ranks. An array that comes without a start is used from index 0. */
final class RankFolds {
    private static final List<Format> TOTALS = List.of(Format.F32, Format.F64, Format.I32, Format.I64);
    private static final Expr ZERO = Expr.of(0);

    /** An operator, and the constants of {@code ReduceOp} that fold with it. */
    private record Step(Binary operator, String reductions) {
        static final List<Step> ALL = List.of(
                new Step(Binary.ADD, "SUM, AVG"),
                new Step(Binary.MUL, "PROD"),
                new Step(Binary.MIN, "MIN"),
                new Step(Binary.MAX, "MAX"));

        String method(Format format) {
            return named(operator.name().toLowerCase(Locale.ROOT), format);
        }
    }

    private record Operand(Memory memory, Expr start) {
        static Operand declare(Procedure.Builder method, String name) {
            Memory memory = method.array(name, Format.F32);
            return new Operand(memory, method.start(name + "At", memory));
        }

        Place at(Expr position) {
            return memory.at(start, position);
        }
    }

    private RankFolds() {}

    static void writeTo(Sources sources) {
        LoopClass type = new LoopClass("io.tilewright.internal.ranks.algorithms", "FoldLoops", true);
        String reduction = type.imports().type("io.tilewright.collective.ReduceOp");
        type.addMember(lines -> dispatch(reduction, lines));
        for (Format format : TOTALS) {
            Step.ALL.forEach(step -> type.add(combining(step, format)));
        }
        type.add(adding("add", "out")).add(adding("addToBoth", "first", "second"));
        type.add(dividing(Format.F32)).add(dividing(Format.F64)).add(wrapping());
        sources.add(type, "The innermost loops of a reduction between ranks.");
    }

    private static Procedure combining(Step step, Format format) {
        Procedure.Builder method = new Procedure.Builder(step.method(format));
        Memory totals = method.array("total", format);
        Memory terms = method.array("term", format);
        return counted(method, (body, i) -> {
            Place total = totals.at(ZERO, i);
            body.store(total, total.load().with(step.operator, terms.at(ZERO, i).load()));
        });
    }

    /** An output may be one of the terms. */
    private static Procedure adding(String name, String... outputs) {
        Procedure.Builder method = new Procedure.Builder(name);
        Operand a = Operand.declare(method, "a");
        Operand b = Operand.declare(method, "b");
        List<Operand> targets = Stream.of(outputs)
                .map(output -> Operand.declare(method, output))
                .toList();
        return counted(method, (body, i) -> {
            Expr sum = body.let("sum", a.at(i).load().add(b.at(i).load()));
            targets.forEach(target -> body.store(target.at(i), sum));
        });
    }

    private static Procedure dividing(Format format) {
        Procedure.Builder method = new Procedure.Builder(named("divide", format));
        Memory totals = method.array("total", format);
        Expr terms = method.scalar("terms", Expr.Constant.of(format.lane(), 1));
        return counted(method, (body, i) -> {
            Place total = totals.at(ZERO, i);
            body.store(total, total.load().div(terms));
        });
    }

    /** A converter would saturate. */
    private static Procedure wrapping() {
        Procedure.Builder method = new Procedure.Builder("wrapToBytes");
        Memory from = method.array("from", Format.I32);
        Memory to = method.array("to", Format.I8);
        return counted(
                method, (body, i) -> body.store(to.at(ZERO, i), from.at(ZERO, i).load()));
    }

    /** Ends the parameters with the count. Less than a vector takes the scalar form. */
    private static Procedure counted(Procedure.Builder method, BiConsumer<Body, Expr.Variable> element) {
        Expr count = method.size("count", Procedure.SOME_RUN);
        return method.build(count.lt(Expr.LANES).select(0, count), all -> all.run(count, Stmt.Edge.RAGGED, element));
    }

    private static void dispatch(String reductionType, Lines lines) {
        lines.open("static void combine(" + reductionType + " reduction, Object total, Object term, int count)");
        for (Format format : TOTALS) {
            String array = format.keyword() + "[]";
            lines.open("if (total instanceof " + array + " totals)").open("switch (reduction)");
            for (Step step : Step.ALL) {
                lines.statement("case " + step.reductions + " -> " + step.method(format) + "(totals, (" + array
                        + ") term, count)");
            }
            lines.close().close();
        }
        lines.close();
    }

    private static String named(String verb, Format format) {
        return verb + format;
    }
}
