package io.tilewright.processor.internal.front.names;

import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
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
        return null;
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
