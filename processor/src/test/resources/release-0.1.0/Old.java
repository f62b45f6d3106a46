import static io.tilewright.Kernels.*;

import io.tilewright.*;
import io.tilewright.annotations.*;
import io.tilewright.collective.*;

final class Rows {
  @VectorKernel
  static float mix(Tensor table, Tensor indices, Tensor y) {
    IntTile picks = indices.loadIntsAsColumn(y.rows());
    Tile x = table.gatherRows(picks, y.cols());
    Tile weights = x.sub(x.rowMax()).exp();
    y.store(y.rows(), y.cols(), where(x.gt(0), weights.div(weights.rowSum()), x.sin()));
    return x.colSum().max();
  }
}

final class Layer {
  @CubeKernel
  static void multiply(Tensor x, Tensor w, Range rows, Fifo products) {
    products.push(x.load(rows, x.cols()).matmul(w.load(w.rows(), w.cols())));
  }

  @VectorKernel
  static void activate(Fifo products, Tensor y, Range rows) {
    y.store(rows, y.cols(), products.pop().max(0));
  }

  @HostKernel
  static void forward(Tensor x, Tensor w, Tensor y) {
    grid(y.rows().split(128), rows -> {
      Fifo products = fifo(2);
      concurrently(() -> multiply(x, w, rows, products), () -> activate(products, y, rows));
    });
  }
}

final class Total {
  @HostKernel
  static void sum(Communicator comm, Tensor x) {
    comm.allReduce(x);
  }
}
