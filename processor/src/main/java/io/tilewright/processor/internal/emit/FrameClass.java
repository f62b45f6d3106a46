package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The class of one kernel, block or stage. It holds that task's views, buffers and shared variables. */
final class FrameClass {
    /** Ends the comment of a class that is public only for the generated code of other packages. */
    static final String HIDDEN = "\n@hidden";

    /** More initializers than this could make a method too long for HotSpot to compile. */
    private static final int RESOURCES_PER_METHOD = 100;

    /** Each of these, and each variable, takes three of a class's 65,535 constants. */
    private static final int MAX_RESOURCES = 5000;

    private static final int MAX_VARIABLES = 10_000;

    /** Each takes up to two of those constants. */
    private static final int MAX_LITERALS = 15_000;

    private final ClassName name;
    private final TypeSpec.Builder type;
    private final List<FieldSpec> resources = new ArrayList<>();
    private final Map<String, List<String>> aliases = new HashMap<>();
    private final List<FieldSpec> variables = new ArrayList<>();
    private final List<Supplier<MethodSpec>> methods = new ArrayList<>();
    private final Set<Object> literals = new HashSet<>();
    private final Map<ClassName, String> callees = new HashMap<>();
    private final List<FrameClass> nested = new ArrayList<>();

    private int aliasCount;

    /** The views that enclosing loops carry, whose memory a temporary must not take. */
    final Deque<String> carriedViews = new ArrayDeque<>();

    final Names names;

    @Nullable
    String matmul;

    /** {@code base} is the runtime's class: Frame, Block or Stage. */
    FrameClass(ClassName name, String base, String javadoc, Names names) {
        this.names = names;
        this.name = name;
        type = TypeSpec.classBuilder(name)
                .addJavadoc("$L\n", Syntax.inComment(javadoc))
                .addModifiers(Modifier.FINAL)
                .superclass(Syntax.runtime("launch." + base));
    }

    ClassName name() {
        return name;
    }

    /** An inner class, whose constructor passes its parent and then {@code more} to the base class. */
    FrameClass nest(String suggestion, String base, String javadoc, CodeBlock more) {
        ClassName innerName = name.nestedClass(names.freshClass(suggestion + base));
        FrameClass inner = new FrameClass(innerName, base, javadoc, names.inner());
        inner.addMethod(MethodSpec.constructorBuilder()
                .addParameter(Syntax.runtime("launch.Frame"), "parent")
                .addStatement("super(parent$L)", more)
                .build());
        nested.add(inner);
        return inner;
    }

    /** A field that is set up once, when the frame is made. Returns its name. */
    String addResource(TypeName fieldType, String suggestion, CodeBlock initializer) {
        String fieldName = names.fresh(suggestion);
        resources.add(FieldSpec.builder(fieldType, fieldName, Modifier.FINAL)
                .initializer(initializer)
                .build());
        TooWide.check(resources.size(), MAX_RESOURCES, "views and tiles");
        return fieldName;
    }

    /** Another name for a resource of this frame. Returns that name. */
    String addAlias(String resource, String suggestion) {
        String alias = names.fresh(suggestion);
        aliases.computeIfAbsent(resource, _ -> new ArrayList<>()).add(alias);
        aliasCount++;
        return alias;
    }

    /** The field that holds the frame of a kernel which this one calls. All calls of that kernel share it. */
    String callee(ClassName frame, String suggestion) {
        return callees.computeIfAbsent(frame, _ -> addResource(frame, suggestion, CodeBlock.of("new $T(this)", frame)));
    }

    void addField(FieldSpec field) {
        type.addField(field);
    }

    /** Whether it has so many fields that a second name for a buffer is not worth another. */
    boolean isCrowded() {
        return resources.size() + aliasCount >= RESOURCES_PER_METHOD / 2;
    }

    /** Notes the place and the constant operands that the operation's statement may spell out. */
    void countConstants(Op op) {
        literals.add(op.location().place());
        op.operands().stream().filter(operand -> !operand.isVariable()).forEach(literals::add);
        TooWide.check(literals.size(), MAX_LITERALS, "different source lines and constants");
    }

    void addVariable(TypeName fieldType, String fieldName) {
        variables.add(FieldSpec.builder(fieldType, fieldName).build());
        TooWide.check(variables.size(), MAX_VARIABLES, "long-lived variables");
    }

    void addMethod(MethodSpec method) {
        methods.add(() -> method);
    }

    void addMethod(MethodSpec.Builder method, Supplier<CodeBlock> body) {
        methods.add(() -> method.addCode(body.get()).build());
    }

    private void addResourcesInParts() {
        Code initializer = new Code(this);
        Code part = initializer;
        for (int i = 0; i < resources.size(); i++) {
            if (i % RESOURCES_PER_METHOD == 0) {
                part = initializer.outline("setUp");
            }
            FieldSpec resource = resources.get(i);
            type.addField(resource.type(), resource.name());
            part.statement("$N = $L", resource, resource.initializer());
            for (String alias : aliases.getOrDefault(resource.name(), List.of())) {
                type.addField(resource.type(), alias);
                part.statement("$L = $N", alias, resource);
            }
        }
        type.addInitializerBlock(initializer.render());
    }

    /** One declaration has all the names of one object, so that a reader sees what is shared. */
    private FieldSpec withAliases(FieldSpec resource) {
        CodeBlock.Builder declarators = resource.initializer().toBuilder();
        aliases.getOrDefault(resource.name(), List.of())
                .forEach(alias -> declarators.add(", $L = $N", alias, resource));
        return FieldSpec.builder(resource.type(), resource.name(), Modifier.FINAL)
                .initializer(declarators.build())
                .build();
    }

    TypeSpec.Builder build() {
        if (resources.size() <= RESOURCES_PER_METHOD) {
            resources.forEach(resource -> type.addField(withAliases(resource)));
        } else {
            addResourcesInParts();
        }
        type.addFields(variables);
        methods.forEach(method -> type.addMethod(method.get()));
        nested.forEach(inner ->
                type.addType(inner.build().addModifiers(Modifier.PRIVATE).build()));
        return type;
    }
}
