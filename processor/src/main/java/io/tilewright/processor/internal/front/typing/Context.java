package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.front.names.ClassScope;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.Use;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What the typers of one body share: each other, its variables, and what they have found in it. */
final class Context {

    final Routines routines;
    final Program program;
    final TypeTable types;
    final ClassScope scope;
    final Advice advice;
    final Findings findings = new Findings();
    final Variables variables = new Variables();
    final Operators operators = new Operators(this);
    final NameTyper names = new NameTyper(this);
    final ExpressionTyper expressions = new ExpressionTyper(this);
    final CallTyper calls = new CallTyper(this);
    final StatementTyper statements = new StatementTyper(this);
    final SwitchTyper switches = new SwitchTyper(this);
    final CreationTyper creations = new CreationTyper(this);

    private final List<Use> uses = new ArrayList<>();
    private Set<Use.Need> within = Set.of();
    private boolean valid = true;

    Context(Routines routines, ClassScope scope) {
        this.routines = routines;
        this.scope = scope;
        program = routines.program();
        types = routines.types();
        advice = new Advice(program, types);
        findings.awaitsClass = scope.isIncomplete(null);
    }

    Location at(Tree tree) {
        return scope.file().locate(tree);
    }

    Expr error(Tree tree, Message message, Object... arguments) {
        harmlessError(tree, message, arguments);
        return failed();
    }

    /** Reports a mistake that leaves the body's meaning clear, so that later checks may find more. */
    void harmlessError(Tree tree, Message message, Object... arguments) {
        findings.add(at(tree), message, arguments);
    }

    /** For a mistake that is reported somewhere else. */
    Expr failed() {
        valid = false;
        return Expr.invalid();
    }

    Expr unsupported(Tree tree, String construct, String advice) {
        return error(tree, LanguageMessage.UNSUPPORTED_CONSTRUCT, construct, advice);
    }

    Expr refuse(Tree tree, Refusal refusal) {
        String advice = refusal.advice();
        return advice == null
                ? unknown(tree, refusal.subject(), true)
                : error(tree, LanguageMessage.UNSUPPORTED_TYPE, refusal.subject(), advice);
    }

    /** For a name that means nothing; {@code mayAppear} says that a generated class could give it a meaning. */
    Expr unknown(Tree tree, Object name, boolean mayAppear) {
        findings.awaitsClass |= mayAppear;
        return doubt(tree, "cannot find symbol " + name);
    }

    /** Leaves what looks like a mistake in Java itself to javac. */
    Expr doubt(Tree tree, String complaint) {
        findings.add(new Doubt(scope.type(), at(tree), complaint));
        return failed();
    }

    boolean isValid() {
        return valid;
    }

    void use(Use.Need need, String name, Location at) {
        uses.add(new Use(need, name, "move it to a @HostKernel", at, within, null));
    }

    /** A call of another compilation's generated class. {@code advice} is for a caller that is no host kernel. */
    void useCompiledKernel(String name, String advice, Location at) {
        uses.add(new Use(Use.Need.HOST, name + ", a kernel that was compiled earlier", advice, at, within, null));
    }

    void useCall(Routine callee, Location at) {
        uses.add(new Use(Use.Need.CALL, callee.name(), "", at, within, callee));
    }

    List<Use> uses() {
        return uses;
    }

    /** Types a lambda of a grid or of a concurrently. */
    Expr inside(Use.Need launch, Supplier<Expr> lambda) {
        Set<Use.Need> outer = within;
        within = EnumSet.of(launch, outer.toArray(Use.Need[]::new));
        Expr typed = lambda.get();
        within = outer;
        return typed;
    }
}
