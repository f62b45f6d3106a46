package io.tilewright.processor.internal.front;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.names.Suppressions;
import io.tilewright.processor.internal.front.tree.KernelKind;
import java.util.Optional;
import java.util.stream.StreamSupport;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Warns of kernels in local and anonymous classes. No round of processing sees those, so it looks after javac has. */
final class LocalKernels extends TreePathScanner<@Nullable Void, @Nullable Void> implements TaskListener {
    private final Trees trees;

    LocalKernels(Trees trees) {
        this.trees = trees;
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
            Optional.ofNullable(trees.getPath(event.getTypeElement())).ifPresent(path -> scan(path, null));
        }
    }

    @Override
    public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
        TreePath path = getCurrentPath();
        if (!method.getModifiers().getAnnotations().isEmpty()
                && isLocal(path)
                && isKernel(trees.getElement(path))
                && !Suppressions.around(path, LanguageMessage.LOCAL_KERNEL.tag())) {
            String text = Diagnostics.text(LanguageMessage.LOCAL_KERNEL, method.getName());
            trees.printMessage(Diagnostic.Kind.WARNING, text, method, path.getCompilationUnit());
        }
        return super.visitMethod(method, null);
    }

    private static boolean isKernel(@Nullable Element method) {
        return method != null && !KernelKind.of(method).isEmpty();
    }

    private static boolean isLocal(TreePath method) {
        return StreamSupport.stream(method.getParentPath().spliterator(), false)
                .anyMatch(tree -> !(tree instanceof ClassTree || tree instanceof CompilationUnitTree));
    }
}
