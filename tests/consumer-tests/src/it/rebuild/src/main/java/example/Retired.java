package example;

import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;

final class Retired {
    @HostKernel
    static void clear(Tensor x) {
        x.fill(0);
    }
}
