package io.tilewright.processor.internal.ir.fifo;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.tile.Into;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a grid or stage calls and uses, for naming and describing it. */
public final class Callees {
    private Callees() {}

    /** The name of the first method that does work in the task, or null if all of its work is written in place. */
    public static @Nullable String first(Op task) {
        List<String> names = new ArrayList<>();
        task.body().walk(op -> {
            if (!(op.kind() instanceof Control)
                    && !Set.of(Effect.FAILS).containsAll(op.kind().effects())) {
                names.add(op.location().calleeOf(task.location()));
            }
        });
        return names.stream().filter(Objects::nonNull).findFirst().orElse(null);
    }

    public static String stageName(Op stage) {
        return Objects.requireNonNullElse(first(stage), "inline");
    }

    /** The FIFOs used within, in order of first use. */
    public static Set<FifoDeclaration> fifos(Op op) {
        Set<FifoDeclaration> fifos = new LinkedHashSet<>();
        op.walk(inner -> {
            if (Into.kindOf(inner) instanceof FifoOp fifo) {
                fifos.add(fifo.end().fifo());
            }
        });
        return fifos;
    }
}
