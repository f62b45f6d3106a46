package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.Modifier;

/**
 * The classes that stand for records between the frames of one generated class. Each has a field for each component,
 * with a view in place of a tensor and two ints in place of a range. Other generated classes fill them in to make a call.
 */
final class RecordViews {
    /** One field, which holds a value or the views of a record within. */
    record Field(String name, JavaType type) {}

    private final ClassName outer;
    private final Names classNames;
    private final Map<JavaType.OfRecord, ClassName> classes = new LinkedHashMap<>();
    private final Set<JavaType.OfRecord> exported = new HashSet<>();
    private final Map<JavaType.OfRecord, Map<String, MethodSpec>> methods = new HashMap<>();

    RecordViews(ClassName outer, Names classNames) {
        this.outer = outer;
        this.classNames = classNames;
    }

    /** They follow from the record alone, so every compilation agrees on them. */
    static List<Field> fieldsOf(JavaType.OfRecord record) {
        Names names = new Names();
        List<Field> fields = new ArrayList<>();
        for (JavaType.Parameter component : record.components()) {
            if (component.type() instanceof JavaType.OfRange) {
                fields.add(new Field(names.fresh(component.name() + "Start"), new JavaType.Single(Scalar.INT)));
                fields.add(new Field(names.fresh(component.name() + "Size"), new JavaType.Single(Scalar.INT)));
            } else {
                fields.add(new Field(names.fresh(component.name()), component.type()));
            }
        }
        return fields;
    }

    /** The way to each of the record's values, like {@code .norm.gain}, in the order of {@link JavaType#flattened}. */
    static List<String> pathsOf(JavaType.OfRecord record) {
        List<String> paths = new ArrayList<>();
        for (Field field : fieldsOf(record)) {
            List<String> within = field.type() instanceof JavaType.OfRecord inner ? pathsOf(inner) : List.of("");
            within.forEach(path -> paths.add("." + field.name() + path));
        }
        return paths;
    }

    /** The field of a frame that its caller may fill with the argument at this position. Names of parameters may change. */
    static String argumentField(int position) {
        return "argument" + (position + 1);
    }

    ClassName classOf(JavaType.OfRecord record, boolean isPublic) {
        classes.computeIfAbsent(
                record,
                _ -> outer.nestedClass(
                        classNames.freshClass(record.name().simpleNames().getLast() + "Views")));
        if (isPublic) {
            exported.add(record);
        }
        for (JavaType.Parameter component : record.components()) {
            if (component.type() instanceof JavaType.OfRecord inner) {
                classOf(inner, isPublic);
            }
        }
        return Objects.requireNonNull(classes.get(record));
    }

    /** The method of a record's views that takes a parameter of this name. {@code writer} fills it in, the first time. */
    String method(JavaType.OfRecord record, String parameter, Consumer<MethodSpec.Builder> writer) {
        Map<String, MethodSpec> own = methods.computeIfAbsent(record, _ -> new LinkedHashMap<>());
        if (!own.containsKey(parameter)) {
            Names taken = new Names(own.values().stream().map(MethodSpec::name).toArray(String[]::new));
            MethodSpec.Builder method = MethodSpec.methodBuilder(taken.fresh("take" + Names.capitalized(parameter)))
                    .addModifiers(Modifier.PRIVATE)
                    .returns(classOf(record, false));
            writer.accept(method);
            own.put(parameter, method.build());
        }
        return Objects.requireNonNull(own.get(parameter)).name();
    }

    void addTo(TypeSpec.Builder generated) {
        classes.forEach((record, name) -> {
            Modifier[] access = exported.contains(record) ? new Modifier[] {Modifier.PUBLIC} : new Modifier[0];
            TypeSpec.Builder type = TypeSpec.classBuilder(name)
                    .addJavadoc(
                            "A $L, as frames pass it.$L\n",
                            Syntax.inComment(String.join(".", record.name().simpleNames())),
                            exported.contains(record) ? FrameClass.HIDDEN : "")
                    .addModifiers(access)
                    .addModifiers(Modifier.STATIC, Modifier.FINAL);
            if (exported.contains(record)) {
                type.addMethod(MethodSpec.constructorBuilder().build());
            }
            for (Field field : fieldsOf(record)) {
                if (field.type() instanceof JavaType.OfRecord inner) {
                    ClassName views = Objects.requireNonNull(classes.get(inner));
                    type.addField(FieldSpec.builder(views, field.name(), access)
                            .addModifiers(Modifier.FINAL)
                            .initializer("new $T()", views)
                            .build());
                } else {
                    type.addField(Syntax.type(field.type().flattened().getFirst()), field.name(), access);
                }
            }
            generated.addType(
                    type.addMethods(methods.getOrDefault(record, Map.of()).values())
                            .build());
        });
    }
}
