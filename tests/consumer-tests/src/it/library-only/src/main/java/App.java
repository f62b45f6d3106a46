import io.tilewright.*;
import io.tilewright.library.*;

void main() {
    Tensor points = Tensor.of(new float[][] {{1, 0}, {0, 2}, {3, 3}});
    Tensor mirrored = Functional.matmul(points, Tensor.of(new float[][] {{0, 1}, {1, 0}}));
    Tensor nearest = Functional.nearest(mirrored, points, 1, Metric.EUCLIDEAN);
    assert Arrays.equals(nearest.toIntArray(), new int[] {1, 0, 2});
}
