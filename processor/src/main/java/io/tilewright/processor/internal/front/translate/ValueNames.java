package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ElementKind;

/** Names values after the user's variables, so that generated code reads like its source. */
final class ValueNames {
    private final List<Runnable> fallbacks = new ArrayList<>();

    static List<Value> name(Local local, List<Value> values) {
        if (local.name() != null) {
            List<SourceType.Leaf> leaves = local.type().leaves();
            for (int i = 0; i < values.size(); i++) {
                values.get(i).named(local.name() + leaves.get(i).suffix());
            }
        }
        return values;
    }

    /** Suggests a name like {@code xRows}, unless a variable gives the value a better one by the end. */
    Value suggest(Value value, Value owner, String suffix) {
        fallbacks.add(() -> {
            String base = owner.name();
            value.named(
                    base == null
                            ? Character.toLowerCase(suffix.charAt(0)) + suffix.substring(1)
                            : base.replaceFirst("(?<=.)Size$", "") + suffix);
        });
        return value;
    }

    /** Suggests a helper's name for what it returned. */
    void suggestFor(Routine helper, List<Value> result) {
        if (helper.element().getKind() == ElementKind.METHOD) {
            Local named = Local.hidden(
                    helper.element().getSimpleName().toString(),
                    helper.body().result().type());
            fallbacks.add(() -> name(named, result));
        }
    }

    void finish() {
        fallbacks.forEach(Runnable::run);
    }
}
