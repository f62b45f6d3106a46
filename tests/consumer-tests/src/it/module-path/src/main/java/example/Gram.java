package example;

import static io.tilewright.Kernels.concurrently;
import static io.tilewright.Kernels.fifo;
import static io.tilewright.Kernels.grid;

import io.tilewright.Fifo;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.collective.Communicator;

/** Uses a matmul, a FIFO, a function, a collective and a result: each needs another package of the runtime. */
final class Gram {
    @CubeKernel
    static void multiply(Tensor x, Range rows, Fifo products) {
        products.push(x.load(rows, x.cols()).matmul(x.load(x.rows(), x.cols()).transpose()));
    }

    @VectorKernel
    static void roundDown(Fifo products, Tensor y, Range rows) {
        y.store(rows, y.cols(), products.pop().tanh().add(2.5).floor());
    }

    @HostKernel
    static Tensor sumOverRanks(Communicator comm, Tensor x) {
        Tensor y = Tensor.zeros(x.size(0), x.size(0));
        grid(x.rows().split(8), rows -> {
            Fifo products = fifo(1);
            concurrently(() -> multiply(x, rows, products), () -> roundDown(products, y, rows));
        });
        comm.allReduce(y);
        return y;
    }
}
