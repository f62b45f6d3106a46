package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.Label;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.ir.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What is known at one point of one inlined body: each variable's values, and the jumps that may be under way. A
 * variable that no path from here can read is absent.
 */
final class Flow {
    final Map<Local, List<Value>> variables = new LinkedHashMap<>();

    /** For each jump that some path has taken, the boolean that says whether this one has. */
    final Map<Label, Value> jumps = new LinkedHashMap<>();

    /** Whether some path gets here without a jump. */
    boolean running = true;

    Flow copy() {
        Flow copy = new Flow();
        copy.variables.putAll(variables);
        copy.jumps.putAll(jumps);
        copy.running = running;
        return copy;
    }

    void assign(Local local, List<Value> values) {
        variables.put(local, ValueNames.name(local, values));
    }

    void leaveScope(int firstLocal) {
        if (firstLocal != Integer.MAX_VALUE) {
            variables.keySet().removeIf(local -> local.order() >= firstLocal);
        }
    }

    void jump(Label label) {
        jumps.put(label, Value.TRUE);
        stop();
    }

    /** Notes that every path has jumped, or never gets here. */
    void stop() {
        running = false;
        if (jumps.isEmpty()) {
            variables.clear();
        }
        if (jumps.size() == 1) {
            jumps.replaceAll((_, _) -> Value.TRUE);
        }
        leaveScope(jumps.keySet().stream().mapToInt(Label::firstLocal).max().orElse(0));
    }

    /** Notes that no path here has jumped, so none has set a result. */
    void resume() {
        jumps.clear();
        variables.keySet().removeIf(Local::isHidden);
    }

    void land(Label label) {
        running |= jumps.remove(label) != null;
    }
}
