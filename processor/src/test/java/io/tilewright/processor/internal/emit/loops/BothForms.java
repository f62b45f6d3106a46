package io.tilewright.processor.internal.emit.loops;

import io.tilewright.DType;
import io.tilewright.internal.tile.TileBuffer;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Sources;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.Collectors;

/** Compiles a kernel for each method of a tile, and calls its loop's vector form or scalar form, whatever its gate says. */
final class BothForms {
    private final Compiled program;
    private final DType type;

    /** {@code tile} is the class of the tiles, and {@code load} the method that gives one as a row. */
    BothForms(List<String> methods, DType type, String tile, String load) {
        this.type = type;
        program = Compiled.withoutWarnings(Sources.sample(methods.stream()
                .map(method ->
                        "@VectorKernel static void %1$s(Tensor x, Tensor y, Range r) { %2$s %1$s = x.%3$s(r).%1$s(); y.store(r, %1$s); }\n"
                                .formatted(method, tile, load))
                .collect(Collectors.joining())));
    }

    /** {@code form} is Vectors or Scalars, and the inputs and the results are arrays. */
    <A> A apply(String form, String method, A inputs, A results) {
        int length = Array.getLength(inputs);
        program.callIn("LoopsOfSample$" + form, method, over(inputs), over(results), length);
        return results;
    }

    private TileBuffer over(Object array) {
        TileBuffer tile = new TileBuffer(type);
        tile.data = array;
        return tile;
    }
}
