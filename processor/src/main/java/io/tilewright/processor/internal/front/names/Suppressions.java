package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.stream.StreamSupport;

/** Reads {@code @SuppressWarnings}, which javac does not apply to a processor's warnings. */
public final class Suppressions {
    private Suppressions() {}

    /** Whether a declaration on the path names the tag. It reads trees, since a local variable has no element yet. */
    public static boolean around(TreePath path, String tag) {
        return StreamSupport.stream(path.spliterator(), false)
                .flatMap(tree -> annotationsOf(tree).stream())
                .filter(annotation -> annotation.getAnnotationType().toString().endsWith("SuppressWarnings"))
                .anyMatch(annotation -> annotation.toString().contains('"' + tag + '"'));
    }

    private static List<? extends AnnotationTree> annotationsOf(Tree tree) {
        return switch (tree) {
            case ClassTree type -> type.getModifiers().getAnnotations();
            case MethodTree method -> method.getModifiers().getAnnotations();
            case VariableTree variable -> variable.getModifiers().getAnnotations();
            default -> List.of();
        };
    }
}
