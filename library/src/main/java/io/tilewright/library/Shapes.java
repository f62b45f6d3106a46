package io.tilewright.library;

import static io.tilewright.Kernels.require;
import static io.tilewright.Kernels.same;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;

/** Helpers for tensors with any number of leading axes. Messages quote the parameters, so their names matter. */
final class Shapes {
    private Shapes() {}

    static Range lastAxis(Tensor tensor) {
        return tensor.axis(tensor.ndim() - 1);
    }

    /** A view with all the leading axes as its rows. */
    static Tensor asMatrix(Tensor tensor) {
        if (tensor.ndim() == 2) {
            return tensor;
        }
        long rows = 1;
        for (int axis = 0; axis < tensor.ndim() - 1; axis++) {
            rows *= tensor.size(axis);
            require(rows <= Integer.MAX_VALUE, "the leading axes hold more rows than an int can count");
        }
        return tensor.reshape((int) rows, lastAxis(tensor).size());
    }

    static void requireSameShape(Tensor input, Tensor out) {
        require(input.ndim() > 0, "'input' must have an axis");
        require(out.ndim() == input.ndim(), "'out' must have as many axes as 'input'");
        for (int axis = 0; axis < input.ndim(); axis++) {
            same(input.axis(axis), out.axis(axis));
        }
    }

    /** A new tensor with the leading axes of another. */
    static Tensor withLastAxis(Tensor like, int size, DType dtype) {
        require(
                like.ndim() >= 1 && like.ndim() <= 4,
                "the first argument must have 1 to 4 axes, unless 'out' is given");
        return switch (like.ndim()) {
            case 1 -> Tensor.zeros(dtype, size);
            case 2 -> Tensor.zeros(dtype, like.size(0), size);
            case 3 -> Tensor.zeros(dtype, like.size(0), like.size(1), size);
            default -> Tensor.zeros(dtype, like.size(0), like.size(1), like.size(2), size);
        };
    }
}
