package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.ClassScope;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.RecordType;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.front.tree.UserEnum;
import io.tilewright.processor.internal.ir.EnumType;
import io.tilewright.processor.internal.ir.Scalar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Translates between javac's types and those of the kernel language. */
final class TypeTable {
    /** Nested records multiply their components. */
    private static final int MAX_RECORD_VALUES = 1000;

    private static final String USE_KNOWN_TYPES = "use primitives, enums, Tilewright's types, or records of them";

    private final Program program;
    private final PackageElement target;
    private final Map<TypeElement, SourceType> known = new HashMap<>();
    private final Set<TypeElement> opened = new HashSet<>();

    /** {@code target} is the package of the generated classes. */
    TypeTable(Program program, PackageElement target) {
        this.program = program;
        this.target = target;
    }

    SourceType of(TypeMirror mirror) throws Refusal {
        return switch (mirror.getKind()) {
            case VOID -> SpecialType.VOID;
            case DECLARED -> of((TypeElement) ((DeclaredType) mirror).asElement());
            case ERROR -> throw Refusal.unknown(mirror);
            case ARRAY -> throw isOfUnknown(mirror) ? Refusal.unknown(mirror) : arrayRefusal(mirror);
            default -> {
                if (!mirror.getKind().isPrimitive()) {
                    throw new Refusal(mirror, USE_KNOWN_TYPES);
                }
                yield Primitive.valueOf(mirror.getKind().name());
            }
        };
    }

    SourceType of(Tree written, ClassScope scope) throws Refusal {
        return switch (written) {
            case PrimitiveTypeTree primitive -> {
                TypeKind kind = primitive.getPrimitiveTypeKind();
                if (!kind.isPrimitive()) {
                    throw Refusal.unknown(written);
                }
                yield Primitive.valueOf(kind.name());
            }
            case AnnotatedTypeTree annotated -> of(annotated.getUnderlyingType(), scope);
            case IdentifierTree _, MemberSelectTree _ -> {
                TypeElement element = scope.type(written);
                if (element == null) {
                    throw Refusal.unknown(written);
                }
                yield of(element);
            }
            default ->
                throw written instanceof ArrayTypeTree ? arrayRefusal(written) : new Refusal(written, USE_KNOWN_TYPES);
        };
    }

    private static boolean isOfUnknown(TypeMirror type) {
        return type instanceof ArrayType array
                ? isOfUnknown(array.getComponentType())
                : type.getKind() == TypeKind.ERROR;
    }

    private static Refusal arrayRefusal(Object type) {
        return new Refusal(type, Advice.forArray(type));
    }

    SourceType of(TypeElement element) throws Refusal {
        SourceType type = known.get(element);
        if (type == null) {
            ApiType api = ApiType.of(element);
            type = api != null ? api : element.getKind() == ElementKind.ENUM ? enumOf(element) : recordOf(element);
            known.put(element, type);
        }
        return type;
    }

    /** What to change so that generated code can name this class; null if it can. */
    @Nullable
    String obstacleToNaming(TypeElement element) {
        return program.visibility().obstacle(element, target);
    }

    boolean isInTarget(Element element) {
        return program.elements().getPackageOf(element).equals(target);
    }

    private UserEnum enumOf(TypeElement element) {
        return new UserEnum(
                element, obstacleToNaming(element) == null ? new EnumType(ClassNames.of(element)) : Scalar.INT);
    }

    private RecordType recordOf(TypeElement element) throws Refusal {
        if (element.getQualifiedName().contentEquals("lombok.val")) {
            throw new Refusal("val", "write final var");
        }
        if (element.getKind() != ElementKind.RECORD
                || !element.getTypeParameters().isEmpty()) {
            throw new Refusal(element.getSimpleName(), USE_KNOWN_TYPES);
        }
        if (!opened.add(element)) {
            throw new Refusal(element.getSimpleName(), "it contains itself, so pass its parts one by one");
        }
        try {
            Map<String, SourceType> components = new LinkedHashMap<>();
            for (RecordComponentElement component : element.getRecordComponents()) {
                components.put(component.getSimpleName().toString(), componentType(element, component));
            }
            RecordType record = new RecordType(element, components);
            if (record.leaves().size() > MAX_RECORD_VALUES || weight(record) > MAX_RECORD_VALUES) {
                throw new Refusal(record, "it is past the limit of " + MAX_RECORD_VALUES + " values, so pass fewer");
            }
            return record;
        } finally {
            opened.remove(element);
        }
    }

    /** Counts records too, since empty ones have no leaves. */
    private static int weight(SourceType type) {
        return type instanceof RecordType record
                ? 1
                        + record.components().stream()
                                .mapToInt(component -> weight(component.type()))
                                .sum()
                : 1;
    }

    private SourceType componentType(TypeElement record, RecordComponentElement component) throws Refusal {
        String name = component.getSimpleName().toString();
        if (declaresAccessor(record, name)) {
            throw new Refusal(record.getSimpleName(), "it has code in " + name + "(), so move that to a static helper");
        }
        try {
            return of(component.asType());
        } catch (Refusal refusal) {
            throw refusal.advice() == null
                    ? refusal
                    : new Refusal(
                            record.getSimpleName(),
                            "its component " + name + " has the type " + refusal.subject() + ": " + refusal.advice());
        }
    }

    private boolean declaresAccessor(TypeElement record, String name) {
        return program.declaration(record) instanceof ClassTree tree
                && tree.getMembers().stream()
                        .anyMatch(member -> member instanceof MethodTree method
                                && method.getName().contentEquals(name)
                                && method.getParameters().isEmpty());
    }

    /** The class of an API type, a record or an enum, else null. */
    @Nullable
    TypeElement element(SourceType type, ClassScope scope) {
        return switch (type) {
            case ApiType api -> program.type(scope.type(), api.className());
            case RecordType record -> record.element();
            case UserEnum constants -> constants.element();
            default -> null;
        };
    }

    /** An argument's type as {@link Overloads} takes it. */
    TypeMirror mirror(SourceType type, ClassScope scope) {
        Types types = program.types();
        TypeElement element = element(type, scope);
        if (element != null) {
            return element.asType();
        }
        if (type instanceof Primitive primitive) {
            return types.getPrimitiveType(TypeKind.valueOf(primitive.name()));
        }
        if (type == SpecialType.SHAPE) {
            return types.getArrayType(types.getPrimitiveType(TypeKind.INT));
        }
        return type == SpecialType.NULL ? types.getNullType() : types.getNoType(TypeKind.NONE);
    }
}
