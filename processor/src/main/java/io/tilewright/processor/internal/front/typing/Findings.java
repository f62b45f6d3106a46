package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.front.tree.RecordType;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.UserEnum;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** What typing has found in one body or initializer. Nothing is reported until it is known not to wait for a class. */
final class Findings {
    private record Mistake(Location at, Message message, List<Object> arguments) {}

    /** The classes whose source shapes the compiled code. */
    final Set<TypeElement> classes = new LinkedHashSet<>();

    /** The fields that it reads and that are not Java's compile-time constants. */
    final Set<VariableElement> fields = new LinkedHashSet<>();

    /** Whether a class that another annotation processor may yet generate could change what it means. */
    boolean awaitsClass;

    private final List<Mistake> mistakes = new ArrayList<>();
    private final List<Doubt> doubts = new ArrayList<>();

    void add(Location at, Message message, Object... arguments) {
        mistakes.add(new Mistake(at, message, List.of(arguments)));
    }

    void add(Doubt doubt) {
        doubts.add(doubt);
    }

    /** Takes over what code depends on by using other code. */
    void dependOn(Findings other) {
        classes.addAll(other.classes);
        awaitsClass |= other.awaitsClass;
    }

    /** Notes the declarations that lay out a value of this type. */
    void dependOn(SourceType type) {
        if (type instanceof UserEnum constants) {
            classes.add(constants.element());
        } else if (type instanceof RecordType record && classes.add(record.element())) {
            record.components().forEach(component -> dependOn(component.type()));
        }
    }

    /** Reports them, once. {@code call} leads to this code, and takes the blame if that is a library's. */
    void report(@Nullable Location call, Diagnostics diagnostics, Consumer<Doubt> laterIfNeeded) {
        for (Mistake mistake : mistakes) {
            diagnostics.error(mistake.at.reachedBy(call), mistake.message, mistake.arguments.toArray());
        }
        // A doubt may only follow from a mistake, as a name does from a declaration that was refused.
        for (Doubt doubt : mistakes.isEmpty() ? doubts : List.<Doubt>of()) {
            if (doubt.at().anchor().isInLibrary()) {
                diagnostics.error(doubt.at().reachedBy(call), LanguageMessage.LIBRARY_UNRESOLVED, doubt.complaint());
            } else {
                laterIfNeeded.accept(doubt);
            }
        }
        mistakes.clear();
        doubts.clear();
    }
}
