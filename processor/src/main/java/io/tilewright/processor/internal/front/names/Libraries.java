package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import io.tilewright.processor.internal.ir.LibraryClass;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Reads the source that the jars of libraries carry. Classes and their members come from the class files as ever, and
 * only their trees from here.
 *
 * <p>A carrier holds the source file's name on one line, then the {@link #keyOf keys} of its declarations on a second,
 * with spaces between them and in the order of the text, and then that text. Later releases must still read this.
 */
public final class Libraries {
    public static final String ANNOTATION = "io.tilewright.annotations.KernelLibrary";

    record Library(SourceFile file, Map<String, Tree> declarations) {}

    private final Elements elements;
    private final Messager messager;
    private final Map<TypeElement, Optional<Library>> byTopLevelClass = new HashMap<>();

    Libraries(Elements elements, Messager messager) {
        this.elements = elements;
        this.messager = messager;
    }

    static boolean isAnnotated(Element type) {
        return type.getAnnotationMirrors().stream()
                .anyMatch(mirror -> ((TypeElement) mirror.getAnnotationType().asElement())
                        .getQualifiedName()
                        .contentEquals(ANNOTATION));
    }

    /** A name of a class or a member that is the same in its source and in its class file. */
    static String keyOf(Element element) {
        if (element instanceof TypeElement type) {
            return type.getQualifiedName().toString();
        }
        String name = keyOf(ClassNames.owner(element)) + "#" + element.getSimpleName();
        return element instanceof ExecutableElement method
                ? method.getParameters().stream()
                        .map(parameter -> keyOf(parameter.asType()))
                        .collect(Collectors.joining(",", name + "(", ")"))
                : name;
    }

    private static String keyOf(TypeMirror type) {
        return switch (type) {
            case DeclaredType declared -> keyOf(declared.asElement());
            case ArrayType array -> keyOf(array.getComponentType()) + "[]";
            case TypeVariable variable -> keyOf(variable.getUpperBound());
            default -> type.getKind().name();
        };
    }

    /** What is carried for a top-level class that comes from a class file, or null. */
    @Nullable
    Library of(TypeElement topLevel) {
        return byTopLevelClass
                .computeIfAbsent(topLevel, _ -> Optional.ofNullable(read(topLevel)))
                .orElse(null);
    }

    /** A carrier may outlive the annotation in an output folder, and then it is stale. */
    private static boolean holdsLibrary(TypeElement type) {
        return isAnnotated(type)
                || ElementFilter.typesIn(type.getEnclosedElements()).stream().anyMatch(Libraries::holdsLibrary);
    }

    private @Nullable Library read(TypeElement topLevel) {
        if (ClassFiles.isOfJdk(topLevel, elements) || !holdsLibrary(topLevel)) {
            return null;
        }
        String name = ClassNames.qualified(ClassNames.carrierOf(topLevel));
        ModuleElement module = elements.getModuleOf(topLevel);
        TypeElement carrier = module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name);
        String[] sections = carrier == null ? new String[0] : contentOf(carrier).split("\n", 3);
        return sections.length < 3 ? null : parse(sections[0], List.of(sections[1].split(" ", -1)), sections[2]);
    }

    private static String contentOf(TypeElement carrier) {
        Map<String, Object> constants = new HashMap<>();
        ElementFilter.fieldsIn(carrier.getEnclosedElements())
                .forEach(field -> constants.put(field.getSimpleName().toString(), field.getConstantValue()));
        StringBuilder content = new StringBuilder();
        for (int i = 0; constants.get(LibraryClass.partName(i)) instanceof String part; i++) {
            content.append(part);
        }
        return content.toString();
    }

    /** Null if the text does not match the keys. It has passed javac once, so no diagnostic is of use. */
    private @Nullable Library parse(String fileName, List<String> keys, String text) {
        JavaFileObject source =
                new SimpleJavaFileObject(URI.create("library:/Source.java"), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public String getName() {
                        return fileName;
                    }

                    @Override
                    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                        return text;
                    }
                };
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, _ -> {}, List.of("-proc:none"), null, List.of(source));
        CompilationUnitTree unit;
        try {
            unit = task.parse().iterator().next();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot parse the carried source of " + fileName, e);
        }
        List<Tree> trees =
                unit.getTypeDecls().stream().flatMap(Libraries::declarationsIn).toList();
        if (trees.size() != keys.size()) {
            return null;
        }
        Map<String, Tree> declarations = new HashMap<>();
        for (int i = 0; i < trees.size(); i++) {
            declarations.put(keys.get(i), trees.get(i));
        }
        return new Library(new SourceFile(Trees.instance(task), unit, messager), declarations);
    }

    private static Stream<Tree> declarationsIn(Tree tree) {
        return tree instanceof ClassTree type
                ? Stream.concat(Stream.of(tree), type.getMembers().stream().flatMap(Libraries::declarationsIn))
                : Stream.of(tree);
    }
}
