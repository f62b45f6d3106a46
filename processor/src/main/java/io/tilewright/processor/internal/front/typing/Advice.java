package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.front.names.ClassFiles;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.tree.ApiType;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** What to write in place of a field, a call or a type that kernels cannot use. Each must be possible to follow. */
final class Advice {
    static final String PARAMETER_TYPES = "use int, long, float, double, boolean, Tensor, Range, Fifo, an enum,"
            + " Communicator, Window, Signal, or a record of these but Fifo";

    private static final String INSTEAD_OF_PRINTING = "to see values, step through the plain Java run in a debugger,"
            + " or store them in a Tensor and print that after the call";

    private final Program program;
    private final TypeTable types;

    Advice(Program program, TypeTable types) {
        this.program = program;
        this.types = types;
    }

    /** {@code array} is the type as it is written. */
    static String forArray(Object array) {
        return switch (array.toString().replaceAll(".*\\.(?=\\w)|\\[]|\\.\\.\\.", "")) {
            case "byte", "short", "int", "long", "float", "double" ->
                "an array belongs in a Tensor, so wrap it with Tensor.wrap outside the kernel, and pass that in";
            case "Tensor" ->
                "stack the tensors in one and take each with select(0, i), put a fixed number of them in a record, or"
                        + " loop over the array outside the kernel";
            default -> "loop over the array outside the kernel, and pass one element to each call";
        };
    }

    /** The rest of a sentence that begins "cannot read this field, which". */
    String forField(VariableElement field, StaticFields.Known known) {
        VariableElement early = known.readTooEarly();
        if (early != null) {
            return "depends on " + ClassNames.ofMember(early) + " when Java may not have set that yet; declare "
                    + early.getSimpleName() + " before all that uses it";
        }
        TypeMirror type = field.asType();
        if (type.getKind() == TypeKind.ARRAY) {
            return "is an array; " + forArray(type);
        }
        if (type.toString().matches("java\\.io\\.Print\\w+|.*Logger|.*\\.Log")) {
            return "prints; " + INSTEAD_OF_PRINTING;
        }
        if (!field.getModifiers().contains(Modifier.STATIC)
                && ClassNames.owner(field).getKind() == ElementKind.ENUM) {
            return "belongs to an enum; choose the value with switch";
        }
        TypeElement owner = ClassNames.owner(field);
        String instead = isParameterType(type)
                ? "pass its value as a parameter"
                : "read it outside the kernel, and pass the numbers or tensors that the kernel needs";
        return field.getModifiers().contains(Modifier.FINAL) && program.file(owner) == null && isUsers(owner)
                ? "is not known to be a constant: " + forMissingSource(owner, instead)
                : "is not a constant; " + instead;
    }

    private boolean isUsers(TypeElement type) {
        return ApiType.of(type) == null && !ClassFiles.isOfJdk(type, program.elements());
    }

    private boolean isParameterType(TypeMirror type) {
        try {
            return type.getKind().isPrimitive() || Signatures.isEntryParameter(types.of(type));
        } catch (Refusal _) {
            return false;
        }
    }

    /** For a method that is neither in the language nor at hand as source. */
    String forCall(ExecutableElement method) {
        TypeElement owner = ClassNames.owner(method);
        return switch (ClassNames.ofMember(method)) {
            case "Tensor.wrap", "Tensor.of" -> "make that tensor outside and pass it in, or use Tensor.zeros";
            case "Tensor.toArray", "Tensor.toIntArray" -> "read elements with get, or load a tile";
            case "Math.random", "StrictMath.random" -> "pass random numbers in a Tensor";
            case "IO.print", "IO.println" -> INSTEAD_OF_PRINTING;
            case "Enum.ordinal", "Enum.name", "Enum.equals", "Enum.compareTo" ->
                "compare the enum with ==, or use switch";
            default ->
                isUsers(owner) && method.getModifiers().contains(Modifier.STATIC) && !isOfEveryEnum(method)
                        ? forMissingSource(owner, "call it outside the kernel")
                        : "it is not part of the kernel language, so call it outside the kernel";
        };
    }

    private static boolean isOfEveryEnum(ExecutableElement method) {
        return ClassNames.owner(method).getKind() == ElementKind.ENUM
                && method.getSimpleName().toString().matches("values|valueOf");
    }

    /** For code of which javac has only the class file. Outside a jar, that may be left from an earlier build. */
    String forMissingSource(TypeElement owner, String otherwise) {
        String file = ClassFiles.sourceOfLooseClass(owner, program.elements());
        return "javac has no source of it; "
                + (file == null
                        ? ""
                        : "if " + file + " belongs to this module, rebuild it together with this file; otherwise ")
                + "annotate " + owner.getSimpleName()
                + " with @KernelLibrary and build it with the Tilewright processor, or " + otherwise;
    }
}
