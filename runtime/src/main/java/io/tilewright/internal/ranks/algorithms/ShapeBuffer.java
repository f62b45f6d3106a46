package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.memory.View;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shape arrays that are reused; each is valid until the next one of its length is asked for. */
final class ShapeBuffer {
    private final List<int[]> byLength = new ArrayList<>();

    int[] ofLength(int axes) {
        while (byLength.size() <= axes) {
            byLength.add(new int[byLength.size()]);
        }
        return byLength.get(axes);
    }

    int[] of(View tensor, @Nullable String at) {
        int[] shape = ofLength(tensor.ndim(at));
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = tensor.extent(axis);
        }
        return shape;
    }
}
