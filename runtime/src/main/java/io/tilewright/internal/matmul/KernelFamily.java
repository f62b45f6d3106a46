package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.platform.Platform;

/** The microkernels and their depth for one type on this machine. */
final class KernelFamily {
    private static final boolean WIDEST = Platform.lanes() >= 16;

    /** The fastest kernel, and the first of those with the fewest rows. */
    final Microkernel.Shaped main;

    final Microkernel.Shaped low;

    /** The columns of a panel. */
    final int width;

    /** The most of K that a kernel sums in one call. */
    final int depth;

    private final Microkernel.Shaped[] kernels;

    KernelFamily(DType type, Microkernel.Shaped... kernels) {
        this.kernels = kernels;
        main = kernels[0];
        Microkernel.Shaped lowest = main;
        for (Microkernel.Shaped kernel : kernels) {
            lowest = kernel.rows() < lowest.rows() ? kernel : lowest;
        }
        low = lowest;
        width = PanelLayout.width(type);
        depth = WIDEST && main.copyStride() == 0 && type == DType.F32 ? 1024 : 768;
    }

    /** The smallest kernel that covers so many rows and columns, or else the widest that covers the rows. */
    Microkernel.Shaped covering(int rows, int cols) {
        Microkernel.Shaped best = main;
        for (Microkernel.Shaped kernel : kernels) {
            boolean covers = kernel.rows() >= rows && kernel.cols() >= Math.min(cols, main.cols());
            if (covers && kernel.rows() * kernel.cols() < best.rows() * best.cols()) {
                best = kernel;
            }
        }
        return best;
    }
}
