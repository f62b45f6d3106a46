package io.tilewright.processor.internal.front;

import static io.tilewright.processor.testing.Compiled.assertErrors;

import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Sources;
import org.junit.jupiter.api.Test;

/** Each error of the front end, on its line. */
class LanguageErrorsTest {
    @Test
    void declarations() {
        assertErrors("""
        private record Secret(int n) {}
        record Outer(Secret secret) {}
        record Holder(Fifo fifo) {}
        @VectorKernel private static void hidden() {} // error: [kernel-modifiers] hidden private
        @VectorKernel void instance() { toString(); } // error: [kernel-modifiers] static
        @VectorKernel static synchronized void locked() {} // error: [kernel-modifiers] synchronized
        @VectorKernel static native void foreign(); // error: [kernel-modifiers] native
        @VectorKernel static <T> void generic() {} // error: [kernel-modifiers] generic
        @VectorKernel @CubeKernel static void both() {} // error: [kernel-annotations] both
        @VectorKernel static float array(float[] values) { // error: [parameter-type] float[] values
          return values[0] + values.length;
        }
        @VectorKernel static void tile(Tile t) {} // error: [parameter-type] Tile
        @VectorKernel static void holds(Holder h) {} // error: [parameter-type] Holder
        @VectorKernel static Range result(Tensor x) { return x.rows(); } // error: [result-type] Range
        @VectorKernel static void caller(Tensor x) { tile(x.load(result(x), x.cols())); }
        @VectorKernel static void direct(Secret s) {} // error: [inaccessible-type] Secret
        @VectorKernel static void nested(Outer o) {} // error: [inaccessible-type] Secret
        static void user(Tensor x) { CompiledSample.caller(x); }
        """);
    }

    @Test
    void generatedNamesMustBeFree() {
        Errors.assertMarked(Compiled.compile(Sources.file("A", """
        class A { static class B { @HostKernel static void f() {} } }
        class A_B { @HostKernel static void f() {} } // error: [name-clash] CompiledA_B A.B
        class C { @HostKernel static void f() {} } // error: [name-clash] CompiledC
        class CompiledC {}
        """)));
    }

    @Test
    void everyUnsupportedConstructOfABodyIsReportedOnce() {
        assertErrors("""
        static int counter;
        static final Tensor SHARED = Tensor.zeros(1);
        record Checked(int n) { Checked { n = Math.abs(n); } int twice() { return 2 * n; } }
        record Odd(int n) { public int n() { return n + 1; } }
        record Node(Node next) {}
        static int sum(int... terms) { return 0; }
        @HostKernel static void other() {}
        @HostKernel static void f(Tensor x, int n, Checked checked, Communicator comm) {
          int[] table = {1, 2}; // error: [unsupported-construct] array
          table[0] = table[1];
          switch ("a") { default -> {} } // error: [unsupported-construct] switch String
          try { other(); } finally {} // error: [unsupported-construct] try
          if (n < 0) throw new IllegalStateException(); // error: [unsupported-construct] require
          assert n > 0; // error: [unsupported-construct] assert
          synchronized (x) {} // error: [unsupported-construct] synchronized
          class Local {} // error: [unsupported-construct] local class
          Runnable later = () -> other(); // error: [unsupported-construct] lambda
          concurrently(later);
          Object thing = new Object(); // error: [unsupported-construct] new Object
          require(n > 0, "n is " + n); // error: [unsupported-construct] string
          counter = 1; // error: [unsupported-construct] counter
          boolean absent = comm == null; // error: [unsupported-construct] == Tensor
                  boolean one = x == x; // error: [unsupported-construct] ==
          Range none = null; // error: [unsupported-construct] null Range
          int first = x.shape()[0]; // error: [unsupported-construct] size(axis)
          var shards = comm.stream(x, x.rows(), Transfer.PERMUTE); // error: [unsupported-construct] stream
          Checked made = new Checked(n); // error: [unsupported-construct] constructor
          Integer boxed = n; // error: [unsupported-type] Integer
          Odd odd; // error: [unsupported-type] Odd n()
          Node node; // error: [unsupported-type] itself
          int place = Thread.State.NEW.ordinal(); // error: [unsupported-call] switch
          int seen = counter; // error: [unsupported-field] Sample.counter
          SHARED.fill(1); // error: [unsupported-field] SHARED
          System.out.println("n is " + n); // error: [unsupported-field] System.out
          double noise = Math.random(); // error: [unsupported-call] Math.random
          int parsed = Integer.parseInt("1" + n); // error: [unsupported-call] Integer.parseInt
          Tensor.wrap(new float[n]); // error: [unsupported-call] Tensor.wrap
          checked.twice(); // error: [unsupported-call] instance
          sum(1, 2); // error: [unsupported-call] varargs
          CompiledSample.other(); // error: [unsupported-call] annotated
        }
        """);
    }

    @Test
    void aHelpersMistakeIsReportedOnceAndOnlyIfAKernelCallsIt() {
        assertErrors("""
        static long now() { return System.nanoTime(); } // error: [unsupported-call] nanoTime
        static long unrelated() { return System.nanoTime(); }
        static final long START = unrelated();
        @HostKernel static long a() { return now() - now(); }
        @HostKernel static long b() { return now() + a(); }
        @HostKernel static long c() { return START; } // error: [unsupported-field] START
        """);
    }

    @Test
    void aHelperMustGiveItsTile() {
        assertErrors("""
        static Tile endless() { while (true) {} } // error: [unsupported-construct] never returns
        @VectorKernel static float f() { return endless().exp().sum(); }
        """);
    }

    @Test
    void kinds() {
        assertErrors("""
        static Tile square(Tile t) { return t.matmul(t); } // error: [matmul-outside-cube] viaHelper
        static Tile all(Tensor x) { return x.load(x.rows(), x.cols()); }
        @CubeKernel static float cube(Tensor x) { return square(all(x)).sum(); }
        @VectorKernel static float viaHelper(Tensor x) { return square(all(x)).sum(); }
        @VectorKernel static float chain(Tensor x) {
          return all(x)
              .exp()
              .matmul(all(x)) // error: [matmul-outside-cube] chain
              .sum();
        }
        @HostKernel static void host(Tensor x) {
          Tile t = all(x); // error: [tile-in-host] host all
          x.store(x.rows(), x.cols(), t.add(all(x)));
        }
        @VectorKernel static void vector(Tensor x, Communicator comm) {
          cube(x); // error: [callee-kind] @CubeKernel
          host(x); // error: [callee-kind] @HostKernel
          x.to(DType.F16); // error: [host-only] Tensor.to
          comm.allReduce(x); // error: [host-only] allReduce
          x.set(comm.rank(), comm.size());
          Fifo f = fifo(1);
          concurrently(() -> f.push(all(x)), () -> f.pop()); // error: [host-only] concurrently
        }
        @CubeKernel static void makesFifo() { fifo(1); } // error: [host-only] cube fifo
        """);
    }

    @Test
    void recursionIsReportedWhereTheCircleCloses() {
        assertErrors("""
        @HostKernel static int even(int n) { return n == 0 ? 1 : odd(n - 1); }
        @HostKernel static int odd(int n) { return n == 0 ? 0 : step(n); }
        static int step(int n) { return even(n - 1); } // error: [recursion] Sample.even Sample.odd Sample.step
        """);
    }

    @Test
    void aValidCalleeInTheWrongPlaceIsBlamedAtTheCall() {
        assertErrors("""
        @HostKernel static void launch(Tensor x) { grid(x.rows().split(2), r -> x.slice(0, r).fill(0)); }
        @HostKernel static void stages(Tensor x) { concurrently(() -> x.fill(0)); }
        @HostKernel static void f(Tensor x) {
          grid(x.rows().split(2), r -> stages(x));
          grid(x.rows().split(2), r -> launch(x)); // error: [nested-grid] Sample.launch
          concurrently(() -> launch(x)); // error: [launch-in-stage] grid
          concurrently(() -> concurrently()); // error: [launch-in-stage] stages
        }
        """);
    }

    @Test
    void noJumpLeavesAStream() {
        assertErrors("""
        @HostKernel static void f(Communicator comm, Tensor x) {
          outer:
          for (int i = 0; i < 2; i++) {
            for (Shard s : comm.stream(x, x.rows(), Transfer.BROADCAST)) {
              if (s.owner() == 0) continue;
              while (s.owner() == 1) break;
              grid(s.rows().split(2), r -> { return; });
              if (s.owner() == 2) break; // error: [stream-exit] break
              if (s.owner() == 3) continue outer; // error: [stream-exit] continue
              if (s.owner() == 4) return; // error: [stream-exit] return
            }
          }
        }
        """);
    }

    @Test
    void fifosAreKnownWhenCompiling() {
        assertErrors("""
        @VectorKernel static void put(Fifo f) { f.push(zeros(range(2), range(2))); }
        @VectorKernel static void take(Fifo f) { f.pop(); }
        @VectorKernel static void takeLane(Fifo f, int i) { f.lane(i).pop(); }
        @HostKernel static void f(int n, boolean b) {
          fifo(n); // error: [fifo-constant] slot
          fifo(0).splitRows(2).lane(0); // error: [fifo-range] slot 0
          fifo(1025); // error: [fifo-range] 1024
          fifo(1).fanOut(n); // error: [fifo-constant] lane count
          fifo(1).splitCols(65); // error: [fifo-range] 64
          fifo(1).lane(0); // error: [fifo-lanes] no lanes
          Fifo split = fifo(1).splitRows(2);
          split.lane(n); // error: [fifo-constant] lane index
          split.lane(0).splitCols(2); // error: [fifo-lanes] again
          concurrently(() -> put(split), () -> takeLane(split, 2)); // error: [fifo-range] lane index 2
          Fifo turn = split.lane(0);
          for (int i = 0; i < n; i++) turn = split.lane(1);
          Fifo last = turn; // error: [fifo-choice]
          concurrently(() -> put(last), () -> take(last));
          Fifo shared = fifo(1); // error: [fifo-outside-grid] shared
          grid(range(n).split(1), r -> concurrently(() -> put(shared), () -> take(shared)));
        }
        """);
    }

    @Test
    void aPlacementsKindIsKnownWhenCompiling() {
        assertErrors("""
        @HostKernel static void axisMayVary(Communicator comm, Tensor x, Tensor y, boolean b) {
          Placement from = b ? comm.sharded(0) : comm.sharded(1);
          for (int axis = 0; axis < 2; axis++) {
            comm.reshard(x, from, y, comm.sharded(axis));
            from = comm.sharded(axis);
          }
        }
        @HostKernel static void kindMayNot(Communicator comm, Tensor x, Tensor y, boolean b) {
          comm.reshard(x, b ? comm.sharded(0) : comm.replicated(), y, comm.replicated()); // error: [placement-kind]
          Placement from = comm.sharded(0);
          for (int i = 0; i < 2; i++) { // error: [placement-kind]
            comm.reshard(x, from, y, comm.replicated());
            from = comm.replicated();
          }
        }
        """);
    }

    @Test
    void adviceCanBeFollowed() {
        assertErrors("""
        static final float[] TABLE = {1, 2};
        static final Object LOCK = new Object();
        record Named(String name, int n) {}
        record Outer(int n, Named inner) {}
        record Listed(java.util.List<Tensor> all) {}
        @HostKernel static void a(Tensor[] xs) {} // error: [parameter-type] select(0, record
        @HostKernel static void b(Named[] xs) {} // error: [parameter-type] loop element
        @HostKernel static void c(Outer outer) {} // error: [parameter-type] inner.name String
        @HostKernel static void d(Listed listed) {} // error: [unsupported-type] component all List
        @HostKernel static void e(int n) {
          System.err.printf("%d", n); // error: [unsupported-field] prints debugger
          IO.println(n); // error: [unsupported-call] debugger
          float first = TABLE[0]; // error: [unsupported-field] TABLE Tensor.wrap
          LOCK.hashCode(); // error: [unsupported-field] outside
        }
        """);
    }

    @Test
    void enumsSwitchesAndConstructors() {
        assertErrors("""
        enum Gain { LOW(1), HIGH(2); final int by; Gain(int by) { this.by = by; } int twice() { return 2 * by; } }
        private enum Secret { A }
        record Box(int a, int b) {
          Box(int a) { this(a, a); System.nanoTime(); }
          Box(long a) { this(new Box(a).a(), 1); } // error: [recursion] new Box
          Box(float a) { this((int) System.nanoTime(), 1); } // error: [unsupported-call] nanoTime
        }
        @HostKernel static void hidden(Secret secret) {} // error: [inaccessible-type] Secret private
        @HostKernel static Gain result() { return Gain.LOW; } // error: [result-type] Gain
        @HostKernel static void circle() { new Box(1L); }
        @HostKernel static void f(Gain gain, Communicator comm, Tensor x) {
          int by = gain.by; // error: [unsupported-field] switch
          gain.twice(); // error: [unsupported-call] static helper
          Gain.values(); // error: [unsupported-call] outside
          boolean absent = gain == null; // error: [unsupported-construct] Tensor
          switch (gain) { case null, default -> {} } // error: [unsupported-construct] null
          switch (gain) { case Gain any -> {} } // error: [unsupported-construct] pattern
          new Box(1); // error: [unsupported-construct] constructor
          new Box(1f);
          StrictMath.random(); // error: [unsupported-call] random
          Integer.toString(1); // error: [unsupported-call] Integer.toString
          int n = switch (gain) { default -> {
            for (Shard s : comm.stream(x, x.rows(), Transfer.BROADCAST)) {
              switch (s.owner()) { case 0: break; case 1: continue; }
              yield 1; // error: [stream-exit] yield
            }
            yield 2;
          } };
        }
        """);
    }

    @Test
    void lomboksValNamesItsReplacement() {
        Errors.assertMarked(Compiled.compile(
                Sources.exactly("lombok.val", "package lombok; public @interface val {}"),
                Sources.sample(
                        "@HostKernel static void f() { lombok.val n = 1; } // error: [unsupported-type] final var")));
    }
}
