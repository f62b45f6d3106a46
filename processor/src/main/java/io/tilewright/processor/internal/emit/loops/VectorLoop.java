package io.tilewright.processor.internal.emit.loops;

import static io.tilewright.processor.internal.emit.loops.VectorApi.LANES;
import static io.tilewright.processor.internal.emit.loops.VectorApi.MASK;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes a loop on the Vector API. A run starts with a masked head, which leaves whole vectors. No vector leaves the
 * method, or C2 would box it.
 */
final class VectorLoop {
    private VectorLoop() {}

    static MethodSpec.Builder method(String name, RowLoop loop) {
        LoopFrame frame = new LoopFrame(name, loop);
        Reduction.Fold along = loop.foldAlong();
        LaneFold fold = along == null ? null : LaneFold.of(along, loop, frame.names);
        Map<String, String> locals = new HashMap<>();
        CodeBlock.Builder setUp = frame.joinRows().toBuilder().addStatement("int odd = length % SPECIES.length()");
        if (!loop.outputs().isEmpty()) {
            setUp.addStatement("boolean masked = $T.needsMaskedStore(length)", LANES);
        }
        CodeBlock.Builder run = CodeBlock.builder();
        if (fold != null) {
            fold.start(run);
        }
        run.beginControlFlow("if (odd > 0)")
                .addStatement("$T head = $T.POSITIONS.lt(odd)", MASK, LANES)
                .add(new VectorBody(loop, frame, fold, locals, true).build(false))
                .endControlFlow()
                .beginControlFlow("for (int i = 0; i < length - odd; i += SPECIES.length())")
                .add(new VectorBody(loop, frame, fold, locals, false).build(true))
                .endControlFlow();
        CodeBlock folded = fold == null ? null : fold.finish(run);
        return frame.method(setUp.build(), run.build(), folded);
    }
}
