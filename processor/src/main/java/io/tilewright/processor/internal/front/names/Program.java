package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    private final Map<TypeKey, Optional<TypeElement>> typesByName = new HashMap<>();
    private final Map<TypeElement, Optional<SourceFile>> files = new HashMap<>();
    private final Map<Element, Optional<Tree>> declarations = new HashMap<>();
    private final Map<TypeElement, ClassScope> scopes = new HashMap<>();

    public Program(Elements elements, Types types, Trees trees) {
        this.elements = elements;
        this.types = types;
        this.trees = trees;
        members = new Members(elements, types);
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

    /** The file that declares a class, or null if it comes from a class file. */
    public @Nullable SourceFile file(TypeElement type) {
        return files.computeIfAbsent(
                        elements.getOutermostTypeElement(type),
                        top -> Optional.ofNullable(trees.getPath(top))
                                .map(path -> new SourceFile(trees, path.getCompilationUnit())))
                .orElse(null);
    }

    /** The declaration of an element, or null if it comes from a class file or is implicit. */
    public @Nullable Tree declaration(Element element) {
        return declarations
                .computeIfAbsent(
                        element,
                        _ -> elements.getOrigin(element) == Elements.Origin.MANDATED
                                ? Optional.empty()
                                : Optional.ofNullable(trees.getTree(element)))
                .orElse(null);
    }

    /** The names that code in a class sees. The class must have a source. */
    public ClassScope scope(TypeElement type) {
        return scopes.computeIfAbsent(type, _ -> new ClassScope(this, type, Objects.requireNonNull(file(type))));
    }
}
