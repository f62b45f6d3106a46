package io.tilewright.processor.internal.emit.source;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.ArrayType;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.EnumType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.regex.Pattern;

/** The Java spelling of IR types, constants and locations. */
public final class Syntax {
    private static final int MAX_COMMENT = 160;

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cntrl}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private Syntax() {}

    /** A class of the runtime, named from {@code io.tilewright.internal} on. */
    public static ClassName runtime(String name) {
        return ClassName.bestGuess("io.tilewright.internal." + name);
    }

    public static ClassName className(JavaType.Name name) {
        List<String> names = name.simpleNames();
        return ClassName.get(
                name.packageName(),
                names.getFirst(),
                names.subList(1, names.size()).toArray(String[]::new));
    }

    public static TypeName type(Type type) {
        return switch (type) {
            case Handle handle -> ClassName.bestGuess(handle.className());
            case BufferType _ -> type(Handle.ANY_BUFFER);
            case ArrayType array -> ArrayTypeName.of(type(array.element()));
            // javac could warn of the enum's own name in a declaration, where nothing suppresses that.
            case EnumType _ ->
                ParameterizedTypeName.get(ClassName.get(Enum.class), WildcardTypeName.subtypeOf(Object.class));
            case TileType _ -> throw new CompilerBug("a tile was left without a buffer");
            case Scalar scalar ->
                switch (scalar) {
                    case BOOLEAN -> TypeName.BOOLEAN;
                    case BYTE -> TypeName.BYTE;
                    case SHORT -> TypeName.SHORT;
                    case CHAR -> TypeName.CHAR;
                    case INT -> TypeName.INT;
                    case LONG -> TypeName.LONG;
                    case FLOAT -> TypeName.FLOAT;
                    case DOUBLE -> TypeName.DOUBLE;
                };
        };
    }

    /** A constant; an undefined value becomes zero or null. */
    public static CodeBlock literal(Value value) {
        return switch (value.constant()) {
            case null ->
                CodeBlock.of(
                        value.type() == Scalar.BOOLEAN
                                ? "false"
                                : value.type() instanceof Scalar ? zero(value.type()) : "null");
            case String text when value.type() == Handle.STRING -> CodeBlock.of("$S", text);
            case String name
            when value.type() instanceof EnumType type -> CodeBlock.of("$T.$L", className(type.name()), name);
            case String name -> CodeBlock.of("$T.$L", type(value.type()), name);
            case Float number -> real(number, Float.class, number + "f");
            case Double number -> real(number, Double.class, number.toString());
            case Long number -> CodeBlock.of("$LL", number.toString());
            case Character letter -> CodeBlock.of("(char) $L", String.valueOf((int) letter));
            case Byte _, Short _ -> CodeBlock.of("($L) $L", value.type(), value.toString());
            default -> CodeBlock.of("$L", value.toString());
        };
    }

    private static String zero(Type type) {
        return type == Scalar.INT ? "0" : "(" + type + ") 0";
    }

    private static CodeBlock real(double number, Class<?> box, String digits) {
        if (Double.isFinite(number)) {
            return CodeBlock.of("$L", digits);
        }
        return CodeBlock.of(
                "$T.$L", box, Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
    }

    /** The line comment that opens a step: its place and the user's line, indented for each call that leads to it. */
    public static CodeBlock comment(Location location, int depth) {
        return CodeBlock.of("// $L$L\n", "  ".repeat(depth), quote(location));
    }

    /** The text of such a comment. */
    public static String quote(Location location) {
        String source = location.source();
        String shown = source.length() > MAX_COMMENT ? source.substring(0, MAX_COMMENT) + " ..." : source;
        return inComment(location.place() + "  " + shown);
    }

    /** The user's text, made unable to end a comment: javac reads Unicode escapes even there. */
    public static String inComment(String text) {
        return UNPRINTABLE
                .matcher(text.replace("\\u", "\\ u").replace("*/", "* /"))
                .replaceAll(" ");
    }
}
