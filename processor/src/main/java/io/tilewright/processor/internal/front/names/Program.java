package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** What one round of the compilation knows of classes and their sources. Every answer is cached. */
public final class Program {
    private record TypeKey(@Nullable ModuleElement module, String name) {}

    private final Elements elements;
    private final Types types;
    private final Trees trees;
    private final Members members;
    private final Libraries libraries;
    private final Map<TypeKey, Optional<TypeElement>> typesByName = new HashMap<>();
    private final Map<TypeElement, Optional<SourceFile>> files = new HashMap<>();
    private final Map<Element, Optional<Tree>> declarations = new HashMap<>();
    private final Map<TypeElement, ClassScope> scopes = new HashMap<>();

    public Program(ProcessingEnvironment env) {
        elements = env.getElementUtils();
        types = env.getTypeUtils();
        trees = Trees.instance(env);
        members = new Members(elements, types);
        libraries = new Libraries(elements, env.getMessager());
    }

    public Elements elements() {
        return elements;
    }

    public Types types() {
        return types;
    }

    public Visibility visibility() {
        return new Visibility(elements, trees);
    }

    Members members() {
        return members;
    }

    /** The class of that canonical name, as seen from another. */
    public @Nullable TypeElement type(TypeElement from, String name) {
        return typesByName
                .computeIfAbsent(
                        new TypeKey(elements.getModuleOf(from), name),
                        key -> Optional.ofNullable(
                                key.module == null
                                        ? elements.getTypeElement(name)
                                        : elements.getTypeElement(key.module, name)))
                .orElse(null);
    }

    /** The file that declares a class, or null if it comes from a class file and is no library. */
    public @Nullable SourceFile file(TypeElement type) {
        return files.computeIfAbsent(
                        elements.getOutermostTypeElement(type),
                        top -> Optional.ofNullable(trees.getPath(top))
                                .map(path -> new SourceFile(trees, path.getCompilationUnit(), null))
                                .or(() -> Optional.ofNullable(libraries.of(top)).map(Libraries.Library::file)))
                .orElse(null);
    }

    /** Whether the class's own source file is part of this compilation. */
    public boolean isBeingCompiled(TypeElement type) {
        SourceFile file = file(type);
        return file != null && !file.isOfLibrary();
    }

    /** The declaration of a class or a member, or null if it is implicit or there is no source of it. */
    public @Nullable Tree declaration(Element element) {
        return declarations
                .computeIfAbsent(element, _ -> Optional.ofNullable(findDeclaration(element)))
                .orElse(null);
    }

    private @Nullable Tree findDeclaration(Element element) {
        TypeElement top = elements.getOutermostTypeElement(element);
        if (isBeingCompiled(top)) {
            return elements.getOrigin(element) == Elements.Origin.MANDATED ? null : trees.getTree(element);
        }
        Libraries.Library library = libraries.of(top);
        return library == null ? null : library.declarations().get(Libraries.keyOf(element));
    }

    /** The names that code in a class sees. The class must have a source. */
    public ClassScope scope(TypeElement type) {
        return scopes.computeIfAbsent(type, _ -> new ClassScope(this, type, Objects.requireNonNull(file(type))));
    }
}
