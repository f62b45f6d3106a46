package io.tilewright.internal.bridge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.tilewright.Tensor;
import io.tilewright.internal.memory.View;
import org.junit.jupiter.api.Test;

class TensorsTest {
    @Test
    void aTensorOverAViewKeepsItsShapeWhenTheViewChanges() {
        View view = new View();
        assertNull(Tensors.of(view));
        view.bind(Tensors.view(Tensor.wrap(new float[] {1, 2})), "x");
        Tensor snapshot = Tensors.of(view);
        view.slice(view, 0, 1, 1, null);
        view.fill(5, null);
        assertArrayEquals(new float[] {1, 5}, snapshot.toArray());
    }
}
