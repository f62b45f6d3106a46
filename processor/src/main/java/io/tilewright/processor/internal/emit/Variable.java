package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import java.util.HashSet;
import java.util.Set;

/** A Java variable for a scalar, a handle or an argument. It is local until another scope uses it; then it is a field of its frame. */
final class Variable {
    private final String name;
    private final TypeName type;
    private final Code home;
    private final Set<Code> passedTo = new HashSet<>();
    private boolean isField;

    Variable(String name, TypeName type, Code home) {
        this.name = name;
        this.type = type;
        this.home = home;
    }

    /** Its name, as used from {@code scope}. */
    @SuppressWarnings("ReferenceEquality") // Scopes are known by identity.
    String in(Code scope) {
        if (scope != home && !isField && !passedTo.contains(scope)) {
            isField = true;
            home.frame().addVariable(type, name);
        }
        return name;
    }

    /** What stands to the left of its first value: the name, after the type if it is local. Call it when rendering. */
    CodeBlock declared() {
        return isField ? CodeBlock.of("$L", name) : CodeBlock.of("$T $L", type, name);
    }

    void initialize(CodeBlock value) {
        home.later(code -> code.addStatement("$L = $L", declared(), value));
    }

    /** Declares it, to be assigned in branches. */
    void declare() {
        home.later(code -> {
            if (!isField) {
                code.addStatement(declared());
            }
        });
    }

    /** Makes it a parameter of the method that is its home. */
    ParameterSpec asParameter() {
        home.later(code -> {
            if (isField) {
                code.addStatement("this.$1L = $1L", name);
            }
        });
        return ParameterSpec.builder(type, name).build();
    }

    /** Makes it a parameter of another method too, which must not assign it. */
    ParameterSpec passTo(Code scope) {
        passedTo.add(scope);
        return ParameterSpec.builder(type, name).build();
    }
}
