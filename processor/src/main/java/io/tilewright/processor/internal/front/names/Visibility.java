package io.tilewright.processor.internal.front.names;

import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Which classes the source of a generated class can name. */
public final class Visibility {
    private final Elements elements;
    private final @Nullable Trees trees;

    /** {@code trees} is null under a compiler that has none. */
    public Visibility(Elements elements, @Nullable Trees trees) {
        this.elements = elements;
        this.trees = trees;
    }

    /** What to change so that a class in package {@code from} can name {@code type}; null if it can. */
    public @Nullable String obstacle(TypeElement type, PackageElement from) {
        boolean samePackage = elements.getPackageOf(type).equals(from);
        for (Element around = type; around instanceof TypeElement outer; around = around.getEnclosingElement()) {
            Set<Modifier> modifiers = around.getModifiers();
            if (modifiers.contains(Modifier.PRIVATE)) {
                return "remove private from " + around.getSimpleName();
            }
            if (!samePackage && !modifiers.contains(Modifier.PUBLIC)) {
                return "make " + around.getSimpleName() + " public";
            }
            if (isImplicit(outer)) {
                return "no other file can name the members of a compact source file, so put them in a class";
            }
        }
        // Any other class is one that the source itself names, perhaps thanks to --add-exports.
        return type.getKind() != ElementKind.ENUM || isExported(elements.getPackageOf(type), elements.getModuleOf(from))
                ? null
                : "export its package, and require its module";
    }

    private boolean isExported(PackageElement exported, @Nullable ModuleElement to) {
        ModuleElement module = elements.getModuleOf(exported);
        if (module == null || to == null || module.equals(to) || module.isUnnamed()) {
            return true;
        }
        return (to.isUnnamed() || reads(to, module, true, new HashSet<>()))
                && ElementFilter.exportsIn(module.getDirectives()).stream()
                        .anyMatch(exports -> exports.getPackage().equals(exported)
                                && (exports.getTargetModules() == null
                                        || exports.getTargetModules().contains(to)));
    }

    private static boolean reads(ModuleElement reader, ModuleElement module, boolean isOwn, Set<ModuleElement> seen) {
        return reader.equals(module)
                || (seen.add(reader)
                        && ElementFilter.requiresIn(reader.getDirectives()).stream()
                                .filter(requires -> isOwn || requires.isTransitive())
                                .anyMatch(requires -> reads(requires.getDependency(), module, false, seen)));
    }

    /** The class of a compact source file has no closing brace, and so no end. */
    private boolean isImplicit(TypeElement type) {
        if (trees == null || type.getNestingKind() != NestingKind.TOP_LEVEL) {
            return false;
        }
        TreePath path = trees.getPath(type);
        return path != null
                && trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf())
                        == Diagnostic.NOPOS;
    }
}
