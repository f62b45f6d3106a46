package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.pipeline.Passes;
import io.tilewright.processor.testing.Ir;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The IR of a kernel after each pass. */
final class Stages {
    private final Map<String, Kernel> after = new HashMap<>();
    final List<String> carriedTiles = new ArrayList<>();

    /** Of the last kernel among these members. */
    Stages(String members) {
        Diagnostics diagnostics = new Diagnostics();
        Objects.requireNonNull(
                Passes.run(Passes.all(diagnostics, carriedTiles::add), Ir.kernel(members), diagnostics, after::put));
    }

    Kernel after(String pass) {
        return after.get(pass);
    }

    /** The operations after a pass, a line each and without their values; a fused loop lists its own on its line. */
    String outline(String pass) {
        StringBuilder text = new StringBuilder();
        outline(after(pass).body(), "", text);
        return text.toString();
    }

    private static void outline(Region region, String indent, StringBuilder text) {
        for (Op op : region.ops()) {
            if (op.kind() instanceof Declare || op.kind() instanceof ScalarOp || op.kind() instanceof MathCall) {
                continue;
            }
            text.append(indent).append(op.kind().mnemonic());
            Into.targetsOf(op).forEach(target -> text.append(' ').append(target.name()));
            if (op.kind() instanceof Control) {
                op.results().stream()
                        .filter(Value::isTile)
                        .forEach(tile -> text.append(" carrying ").append(tile.name()));
                text.append('\n');
                op.regions().forEach(inner -> outline(inner, indent + "  ", text));
            } else {
                op.regions()
                        .forEach(body -> text.append(" {")
                                .append(body.ops().stream()
                                        .map(inner -> inner.kind().mnemonic())
                                        .collect(Collectors.joining(" ")))
                                .append('}'));
                text.append('\n');
            }
        }
    }
}
