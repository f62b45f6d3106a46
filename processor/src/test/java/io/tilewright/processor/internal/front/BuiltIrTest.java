package io.tilewright.processor.internal.front;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Printer;
import io.tilewright.processor.internal.ir.ranks.WindowAllReduce;
import io.tilewright.processor.internal.ir.ranks.WindowOp;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.testing.Ir;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The form of the IR that the passes rely on. */
class BuiltIrTest {
    private static List<Op> ops(String members, Predicate<Op> wanted) {
        List<Op> ops = new ArrayList<>();
        Ir.kernel(members).body().walk(ops::add);
        return ops.stream().filter(wanted).toList();
    }

    @Test
    void rangesAndRecordsBecomeNamedValues() {
        Kernel kernel = Ir.kernel("""
        record Layer(Tensor gain, Range rows) {}
        @VectorKernel static void f(Layer layer) {
          for (Range k : layer.rows().split(8)) {
            if (k.size() < 8) continue;
            Tile t = layer.gain().loadAsRow(k);
            layer.gain().store(k, t.mul(0.5));
          }
        }
        """);
        assertEquals("""
        kernel Sample.f (%layerGain: tensor, %layerRowsStart: int, %layerRowsSize: int) {
          %layerRowsBlocks: int = count %layerRowsSize, 8
          for 0, %layerRowsBlocks (%kIndex: int) {
            %1: int = mul %kIndex, 8
            %kStart: int = add %layerRowsStart, %1
            %2: int = sub %layerRowsSize, %1
            %kSize: int = Math.min 8, %2
            %3: boolean = lt %kSize, 8
            if %3 {
            } {
              %t: float[unit, range] = load.as_row %layerGain, %kStart, %kSize
              %4: float[unknown, unknown] = tile.mul %t, 0.5
              store.vector %layerGain, %kStart, %kSize, %4
            }
            yield true
          }
        }
        """, Printer.print(kernel, false));
    }

    @Test
    void aLoopIsCountedOnlyIfItsIndexAndEndAreLeftAlone() {
        List<Op> loops = ops("""
        @HostKernel static void f(Tensor x, int n) {
          for (int i = 1; i < x.size(0) - n; ++i) x.set(i, 0);
          for (int i = 0; i < n; i++) i += 2;
          for (int i = 0; i < n; i++) n--;
          for (int i = 0; i < x.getInt(0); i++) x.setInt(0, 1);
          for (int i = 0; i < 9 - i; i++) x.set(i, 0);
        }
        """, LoopOp::is);
        assertEquals(
                List.of(Control.FOR, Control.WHILE, Control.WHILE, Control.WHILE, Control.WHILE),
                loops.stream().map(Op::kind).toList());
    }

    @Test
    void anOperationLiesOnTheLineOfItsNameAndKnowsItsCall() {
        Location at = ops("""
        static Tile helper(Tile t) {
          return t.
              exp();
        }
        @VectorKernel static float f() { return helper(zeros(range(1), range(1))).sum(); }
        """, op -> op.is(Elementwise.EXP)).getFirst().location();
        assertEquals("Sample.java:3", at.place());
        assertEquals("exp();", at.source());
        assertEquals(5, at.caller().line());
        assertEquals("helper", at.caller().anchor().calledName());
    }

    @Test
    void aHostKernelReleasesItsWindowsOnEveryPath() {
        List<Op> ops = ops("""
        static Signal make(Communicator comm) { return comm.signal(comm.size()); }
        @VectorKernel static void reduce(Window w, Signal s) { w.allReduce(s); }
        @HostKernel static void inner(Communicator comm, Window w, boolean b) {
          Signal s = make(comm);
          if (b) return;
          reduce(w, s);
          w.allReduce(s);
        }
        @HostKernel static void outer(Communicator comm, Window w, boolean b) { inner(comm, w, b); }
        """, op -> op.kind() instanceof WindowOp || op.kind() instanceof WindowAllReduce);
        assertEquals(
                List.of(WindowOp.MARK, WindowAllReduce.IN_TILE_KERNEL, WindowAllReduce.IN_HOST, WindowOp.RELEASE),
                ops.stream().map(Op::kind).toList());
    }
}
