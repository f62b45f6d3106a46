package io.tilewright.processor.internal.front;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.typing.Doubt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * Holds back the front end's complaints about code that looks wrong as Java, so that javac can explain it. One is
 * reported only if javac accepts that code or never looks at it: its kernel must not be left to throw unannounced.
 */
final class Doubts implements TaskListener {
    private final Elements elements;
    private final Diagnostics diagnostics;
    private final Map<String, List<Doubt>> byTopLevelClass = new LinkedHashMap<>();
    private final Set<String> analyzed = new HashSet<>();

    Doubts(ProcessingEnvironment env, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        elements = env.getElementUtils();
        JavacTask.instance(env).addTaskListener(this);
    }

    void add(Doubt doubt) {
        byTopLevelClass
                .computeIfAbsent(topLevelName(doubt.owner()), _ -> new ArrayList<>())
                .add(doubt);
    }

    /** Drops them all, when javac is sure to stop at an error that is their likely cause. */
    void forget() {
        byTopLevelClass.clear();
    }

    /** javac starts to write a class only when it has found no error. */
    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.GENERATE && !byTopLevelClass.isEmpty()) {
            report(topLevelName(event.getTypeElement()));
        }
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE && !byTopLevelClass.isEmpty() && event.getTypeElement() != null) {
            analyzed.add(topLevelName(event.getTypeElement()));
        } else if (event.getKind() == TaskEvent.Kind.COMPILATION && analyzed.isEmpty()) {
            reportAll();
        }
    }

    /** For when javac will look at no body, as after an error of a processor. */
    void reportAll() {
        byTopLevelClass.keySet().forEach(this::report);
    }

    private void report(String topLevelClass) {
        byTopLevelClass
                .getOrDefault(topLevelClass, List.of())
                .forEach(doubt -> diagnostics.error(doubt.at(), LanguageMessage.UNRESOLVED, doubt.complaint()));
    }

    private String topLevelName(TypeElement type) {
        return String.valueOf(Objects.requireNonNullElse(elements.getOutermostTypeElement(type), type));
    }
}
