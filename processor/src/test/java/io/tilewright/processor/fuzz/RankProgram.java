package io.tilewright.processor.fuzz;

import java.util.ArrayList;
import java.util.List;

/**
 * A random host kernel that every rank runs on three matrices of one shape. Its statements share no variables, so any of
 * them can be left out.
 */
record RankProgram(long seed, List<String> statements) {
    /** The kernels that statements call. Their arithmetic is elementwise, and so exact. */
    private static final String KERNELS = """
            @VectorKernel static void mix(Tensor from, Tensor to, Range rows, int bias) {
              to.store(rows, to.cols(), to.load(rows, to.cols()).mul(0.5f).sub(from.load(rows, to.cols())).add(bias));
            }
            @VectorKernel static void pull(Window window, int peer, Tensor to, Range rows) {
              to.store(rows, to.cols(), window.load(peer, rows, to.cols()).sub(to.load(rows, to.cols())));
            }
            @VectorKernel static void push(Window window, int peer, Tensor from, Range rows) {
              Tile old = window.load(peer, rows, from.cols());
              window.store(peer, rows, from.cols(), from.load(rows, from.cols()));
              from.store(rows, from.cols(), old);
            }
            @VectorKernel static void change(Window window, Signal signal, ReduceOp op, Tensor to) {
              Tile before = window.local().load(to.rows(), to.cols());
              window.allReduce(signal, op);
              to.store(to.rows(), to.cols(), window.local().load(to.rows(), to.cols()).sub(before));
            }
            @HostKernel static Tensor reduced(Communicator comm, Tensor mine, ReduceOp op) {
              Window window = comm.window(mine.dtype(), mine.size(0), mine.size(1));
              window.local().copyFrom(mine);
              window.allReduce(comm.signal(comm.size()), op);
              return window.local();
            }
            static Tensor share(Communicator team, Tensor whole, int axis) {
              return team.isMember() ? whole.slice(axis, whole.axis(axis).part(team.rank(), team.size())) : whole;
            }
            """;

    static RankProgram generate(long seed) {
        Dice dice = new Dice(seed);
        RankStatements writer = new RankStatements(dice);
        List<String> statements = new ArrayList<>();
        for (int left = dice.between(2, 5); left > 0; left--) {
            statements.add(writer.next());
        }
        return new RankProgram(seed, statements);
    }

    RankProgram without(int statement) {
        List<String> rest = new ArrayList<>(statements);
        rest.remove(statement);
        return new RankProgram(seed, rest);
    }

    Source source() {
        String run = """
                @HostKernel static int run(Communicator comm, Tensor a, Tensor b, Tensor c, int n) {
                  int count = 0;
                %s  return count;
                }
                """.formatted(String.join("", statements).indent(2));
        return new Source(seed, """
                import static io.tilewright.Kernels.*;
                import io.tilewright.*;
                import io.tilewright.annotations.*;
                import io.tilewright.collective.*;
                final class %s {
                %s}
                """.formatted(Source.className(seed), (run + KERNELS).indent(2)));
    }
}
