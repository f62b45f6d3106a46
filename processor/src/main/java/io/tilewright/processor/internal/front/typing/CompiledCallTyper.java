package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.ir.FrameNames;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.KernelCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Types a call of a kernel whose source is not at hand. It goes to the class that was generated for that kernel. */
final class CompiledCallTyper {
    private final Context context;

    CompiledCallTyper(Context context) {
        this.context = context;
    }

    Expr type(CallSite site) throws Refusal {
        List<Expr> arguments = context.calls.converted(site);
        if (arguments == null) {
            return Expr.invalid();
        }
        if (arguments.stream().anyMatch(argument -> !Signatures.isEntryParameter(argument.type()))) {
            return refuse(
                    site,
                    context.advice.forMissingSource(
                            ClassNames.owner(site.method()), "call only its kernels that take no Fifo"));
        }
        JavaType.Name owner = ClassNames.generatedFor(ClassNames.owner(site.method()));
        TypeElement generated = context.program.type(context.scope.type(), ClassNames.qualified(owner));
        if (generated == null) {
            return refuse(
                    site, ClassNames.qualified(owner) + " is missing, so build its jar with the Tilewright processor");
        }
        String obstacle = obstacleToCalling(site.method(), arguments);
        if (obstacle != null) {
            return refuse(site, "the generated class cannot reach it from its package; " + obstacle);
        }
        List<JavaType.Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            String name = site.method().getParameters().get(i).getSimpleName().toString();
            parameters.add(new JavaType.Parameter(
                    name, Signatures.javaType(arguments.get(i).type())));
        }
        Location at = context.at(site.tree());
        String advice = context.advice.forMissingSource(ClassNames.owner(site.method()), "call it from a @HostKernel");
        context.useCompiledKernel(site.qualifiedName(), advice, at);
        SourceType type = context.types.of(site.method().getReturnType());
        String frame = FrameNames.of(site.method());
        boolean hasFrame = generated.getEnclosedElements().stream()
                .anyMatch(member ->
                        member instanceof TypeElement && member.getSimpleName().contentEquals(frame));
        return new Expr.InvokeLibrary(
                new KernelCall(owner, site.name(), hasFrame ? frame : null, parameters), arguments, type, at);
    }

    /** The call may have been inlined from a package that sees more than the generated class does. */
    private @Nullable String obstacleToCalling(ExecutableElement kernel, List<Expr> arguments) {
        if (!context.types.isInTarget(kernel) && !kernel.getModifiers().contains(Modifier.PUBLIC)) {
            return "make it public";
        }
        Findings named = new Findings();
        named.classes.add(ClassNames.owner(kernel));
        arguments.forEach(argument -> named.dependOn(argument.type()));
        return named.classes.stream()
                .flatMap(type -> Stream.ofNullable(context.types.obstacleToNaming(type)))
                .findFirst()
                .orElse(null);
    }

    private Expr refuse(CallSite site, String advice) {
        return context.error(site.tree(), LanguageMessage.UNSUPPORTED_CALL, site.qualifiedName(), advice);
    }
}
