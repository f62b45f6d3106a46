package io.tilewright.loops.print;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Type;
import io.tilewright.loops.ir.Weights;
import io.tilewright.loops.passes.Forms;
import io.tilewright.loops.passes.OneLane;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file of loops. Each procedure becomes a static method, which sends a call to the vector form if its gate says
 * that the JIT compiler has compiled that, and else to the scalar form. The vector forms are a class of their own,
 * which only a JVM on the vector path loads.
 */
public final class LoopClass {
    /** The runtime's base of all classes of loops. */
    public static final String SUPERCLASS = "io.tilewright.internal.warm.LoopSet";

    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])");

    /** Writes the first statements of a procedure's method, given the names of its parameters. */
    @FunctionalInterface
    public interface Prologue {
        Prologue NONE = (_, _, _) -> {};

        /** No statements, but a comment. */
        static Prologue saying(String summary) {
            return new Prologue() {
                @Override
                public void write(List<String> parameters, Imports imports, Lines lines) {}

                @Override
                public String summary() {
                    return summary;
                }
            };
        }

        void write(List<String> parameters, Imports imports, Lines lines);

        /** The comment before the method. */
        default @Nullable String summary() {
            return null;
        }
    }

    private final String packageName;
    private final String name;
    private final boolean vectorModule;
    private final Imports imports = new Imports();
    private final VectorConstants constants = new VectorConstants(imports);
    private final ScalarFunctions functions = new ScalarFunctions();
    private final List<Procedure> gated = new ArrayList<>();
    private final Set<String> gateNames = new HashSet<>();
    private final Lines gates = new Lines(1);
    private final Lines members = new Lines(1);
    private final Lines vectors = new Lines(2);
    private final Lines scalars = new Lines(2);

    private String superclass = SUPERCLASS;
    private @Nullable String generator;
    private boolean wide;

    /** Without {@code vectorModule}, the file holds only scalar forms. */
    public LoopClass(String packageName, String name, boolean vectorModule) {
        this.packageName = packageName;
        this.name = name;
        this.vectorModule = vectorModule;
    }

    /** The class must be a subclass of the runtime's {@code LoopSet}. */
    public LoopClass extending(String fullName) {
        superclass = fullName;
        return this;
    }

    /** Marks the class for tools that skip generated code. */
    public void markGenerated(String generatorName) {
        generator = generatorName;
    }

    public String fullName() {
        return packageName.isEmpty() ? name : packageName + "." + name;
    }

    public Imports imports() {
        return imports;
    }

    /** Adds a member that the caller writes itself. */
    public LoopClass addMember(Consumer<Lines> writer) {
        writer.accept(members.blank());
        return this;
    }

    public LoopClass add(Procedure procedure) {
        return add(Forms.of(procedure), Prologue.NONE);
    }

    public LoopClass add(Forms forms, Prologue prologue) {
        Procedure vector = vectorModule ? forms.vector() : null;
        wide |= forms.source().wide();
        MethodPrinter entry = printer(forms.source());
        members.blank();
        String summary = prologue.summary();
        if (summary != null) {
            members.comment(summary);
        }
        members.open("static " + entry.signature());
        prologue.write(entry.names(), imports, members);
        String call = forms.source().name() + "(" + String.join(", ", entry.names()) + ")";
        if (vector == null) {
            members.statement((forms.source().result() == null ? "" : "return ") + "Scalars." + call);
        } else {
            choose(forms.source(), entry, call);
            printer(vector).writeVector(vectors.blank());
        }
        members.close();
        writeScalar(forms.scalar(), entry);
        return this;
    }

    /** The whole file. {@code header} is its first comment, and {@code summary} the class's Javadoc. */
    public String text(String header, String summary) {
        Lines type = new Lines(0).line("/** " + summary + " */");
        if (generator != null) {
            type.line("@" + imports.type("javax.annotation.processing.Generated") + "(\"" + generator + "\")");
        }
        type.line("@" + imports.lang("SuppressWarnings") + "({\"doclint\", \"serial\"})");
        type.open("final class " + name + " extends " + imports.type(superclass));
        type.statement("private static final int LANES = " + imports.runtime("platform.Platform") + ".lanes()");
        if (wide) {
            type.statement("private static final int WIDE_LANES = " + imports.lang("Math") + ".max(1, LANES / 2)");
        }
        type.statement("static final " + name + " INSTANCE = new " + name + "()")
                .add(gates);
        type.blank().line("private " + name + "() {}").add(members);
        if (!gated.isEmpty()) {
            Rehearsals.write(gated, imports, type.blank());
            nested(
                    type,
                    "The vector forms. The first vector of a run is computed first and stored last.",
                    "Vectors extends " + imports.runtime("warm.CompiledApart"));
            constants.writeTo(type);
            type.add(vectors).close();
        }
        if (!scalars.toString().isEmpty()) {
            nested(type, "The scalar forms, which give the same bits.", "Scalars");
            type.add(scalars).close();
        }
        if (!functions.isEmpty()) {
            nested(type, "The functions that scalar code calls.", ScalarFunctions.CLASS);
            functions.writeTo(type, imports);
            type.close();
        }
        Lines file = new Lines(0).comment(header);
        if (!packageName.isEmpty()) {
            file.statement("package " + packageName).blank();
        }
        imports.writeTo(file);
        return file.add(type.close()).toString().replace("{\n\n", "{\n");
    }

    private void writeScalar(Procedure scalar, MethodPrinter entry) {
        OneLane.Part part = OneLane.of(scalar);
        if (part != null) {
            Expr.Variable rounds = part.rounds();
            String eachRound =
                    rounds == null ? "" : "for (int round = 0; round < " + entry.print(rounds) + "; round++) ";
            scalars.blank()
                    .open("static " + entry.signature())
                    .statement(eachRound + "for (int lane = 0; lane < " + entry.print(Expr.LANES) + "; lane++) "
                            + part.procedure().name() + "(" + String.join(", ", entry.names())
                            + (rounds == null ? "" : ", round") + ", lane)")
                    .close();
        }
        printer(part == null ? scalar : part.procedure()).writeScalar(scalars.blank());
    }

    private void choose(Procedure procedure, MethodPrinter entry, String call) {
        String type = imports.runtime("warm.Gate");
        String gate = WORD_START.matcher(procedure.name()).replaceAll("_").toUpperCase(Locale.ROOT) + "_GATE";
        if (!gateNames.add(gate)) {
            gate += "_" + gated.size();
        }
        gates.statement("private static final " + type + " " + gate + " = new " + type + "(INSTANCE, " + gated.size()
                + ", \"" + procedure.name() + "\", /* weight= */ " + Weights.of(procedure.body())
                + ", /* fewestLanes= */ " + Rehearsals.fewestLanes(procedure) + ")");
        gated.add(procedure);
        String work = entry.print(procedure.work());
        for (int i = 0; i < procedure.parameters().size(); i++) {
            // A heap segment would spoil the JDK's type profile for all vector code in the JVM.
            if (procedure.parameters().get(i) instanceof Procedure.OfMemory(Memory memory)
                    && memory.kind() == Memory.Kind.SEGMENT) {
                work = entry.names().get(i) + ".isNative() ? " + work + " : 0";
            }
        }
        members.statement("long pass = " + gate + ".admit(" + work + ")");
        Type result = procedure.result();
        if (result == null) {
            members.statement("if (pass == " + type + ".CLOSED) Scalars." + call)
                    .statement("else Vectors." + call)
                    .statement(gate + ".review(pass)");
        } else {
            members.statement(ScalarPrinter.type(result) + " result = pass == " + type + ".CLOSED ? Scalars." + call
                            + " : Vectors." + call)
                    .statement(gate + ".review(pass)")
                    .statement("return result");
        }
    }

    private MethodPrinter printer(Procedure form) {
        return new MethodPrinter(form, imports, constants, functions);
    }

    private static void nested(Lines type, String summary, String declaration) {
        type.blank().line("/** " + summary + " */").open("private static final class " + declaration);
    }
}
