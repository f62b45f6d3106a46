package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Scope.Kind;
import io.tilewright.processor.fuzz.Variable.Opaque;
import java.util.ArrayList;
import java.util.List;

/** A random program: one class, whose kernel {@code run} has the seed's {@link Signature}. */
record Source(long seed, String text) {
    static Source generate(long seed) {
        Signature signature = Signature.of(seed);
        Program program = new Program(seed, signature);
        Dice dice = program.dice;
        Kind kind = dice.pick(
                List.of(Kind.VectorKernel, Kind.CubeKernel, Kind.CubeKernel, Kind.HostKernel, Kind.HostKernel));
        List<Variable> parameters = new ArrayList<>(List.of(new Opaque(Signature.RECORD, "Args", Signature.RECORD)));
        parameters.addAll(signature.direct());

        Scope body = new Scope(program, kind);
        body.variables.addAll(parameters);
        for (Variable component : signature.inRecord()) {
            String accessor = Signature.RECORD + "." + component.name() + "()";
            if (dice.percent(50)) {
                body.variables.add(component.frozen(accessor));
            } else {
                body.declare(component, accessor);
            }
        }
        String result = body.host() && dice.percent(30) ? "Tensor" : dice.word("void void int float double");
        body.exit = scope -> switch (result) {
            case "void" -> "return;";
            case "Tensor" ->
                "return " + scope.tensor(t -> t.holds(Variable.Elements.FLOATS)).name() + ";";
            default -> "return " + new Scalars(scope).of(result, 2) + ";";
        };
        new Statements(body).block(Integer.MAX_VALUE);
        body.lines.add(body.exit.apply(body));

        String members = "enum Way { LEFT, RIGHT, BACK }\nrecord Args(%s) {}\n@%s static %s run(%s) {\n%s}\n%s"
                .formatted(
                        Scope.parameterList(signature.inRecord()),
                        kind,
                        result,
                        Scope.parameterList(parameters),
                        Scope.indented(body.lines),
                        String.join("", program.methods));
        return new Source(seed, """
                import static io.tilewright.Kernels.*;
                import io.tilewright.*;
                import io.tilewright.annotations.*;
                final class %s {
                %s}
                """.formatted(className(seed), members.indent(2)));
    }

    static String className(long seed) {
        return "Fuzz" + seed;
    }
}
