package io.tilewright.processor.language;

import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Switches, enums, null tensors, the JDK's scalar functions and records' further constructors. */
class OrdinaryJavaTest {
    private static final BothRuns RUNS = new BothRuns("""
        static final int THREE = 3;
        @SuppressWarnings("fallthrough")
        @VectorKernel static int falls(int n) {
          int log = 0;
          outer:
          for (int i = 0; i < 3; i++) {
            switch (n + i) {
              case 0: case 1: log += 1;
              case 2: int local = 10; log += local; if (i == 1) break;
              default: log *= 2; if (n == 6) continue; log++;
              case THREE: local = 100; log += local; break;
              case 4: for (;;) { log--; break; } continue;
              case 5: break outer;
              case -1: return -log;
              case 9:
            }
            log += 1000;
          }
          return log;
        }
        @VectorKernel static int yields(int n) {
          int seen = 0;
          int sum = n + switch (n++ % 4) {
            case 0 -> n;
            case 1, 2 -> {
              for (int i = 0; i < 5; i++) { seen++; if (i == n) yield -i; }
              yield switch ((char) n) { case 6: yield 60; default: seen += 10; yield 70; };
            }
            default -> { if (n > 4) yield 5; seen = 7; yield 6; }
          } * n;
          while (switch (seen++) { case 0, 1, 2 -> true; default -> false; }) sum++;
          return sum * 100 + seen;
        }
        static int kind(char c) { return 1; }
        static int kind(int i) { return 2; }
        static double exact(double d) { return d; }
        @VectorKernel static double converts(int n) {
          double assigned = switch (n) { case 0 -> 16777217; case 1 -> switch (n) { case 1 -> 16777219; default -> 1f; }; default -> 1f; };
          double passed = exact(switch (n) { case 0 -> 16777217; default -> 1f; });
          double promoted = 0 + switch (n) { case 0 -> 16777217; default -> 1f; };
          var narrow = switch (n) { case 0 -> 'a'; default -> 98; };
          return assigned + 3 * passed + 7 * promoted + 11 * kind(narrow) + 23 * kind(switch (n) { case 0 -> 'a'; default -> 98; });
        }
        private enum Way { UP, DOWN { }, STILL }
        record Plan(java.time.DayOfWeek day, float gain) {}
        static final Way USUAL = Way.DOWN;
        static Way wayOn(java.time.DayOfWeek day) {
          return switch (day) { case MONDAY, TUESDAY -> Way.UP; case java.time.DayOfWeek.SUNDAY -> Way.STILL; default -> USUAL; };
        }
        @VectorKernel static void step(Tensor x, Plan plan, Range rows) {
          Tile t = x.load(rows, x.cols());
          java.time.DayOfWeek day = plan.day();
          for (int i = 0; i < 2; i++) {
            t = switch (wayOn(day)) { case UP -> t.mul(plan.gain()); case DOWN -> t.max(0).sub(1); case STILL -> t; };
            day = day != java.time.DayOfWeek.MONDAY ? day : java.time.DayOfWeek.FRIDAY;
          }
          x.store(rows, x.cols(), t);
        }
        @HostKernel static void follows(Tensor x, java.time.DayOfWeek day) { grid(x.rows().split(2), r -> step(x, new Plan(day, 3), r)); }
        @HostKernel static Tensor stored(Tensor x, DType type) {
          switch (type) { case F16, BF16 -> { return x.to(type); } case I8 -> x.fill(1); default -> {} }
          return x;
        }
        static Tile biased(Tile t, Tensor bias) { return null == bias ? t : t.add(bias.loadAsRow(t.cols())); }
        @VectorKernel static void shift(Tensor x, Tensor bias, Range rows) { x.store(rows, x.cols(), biased(biased(x.load(rows, x.cols()), bias), null)); }
        @HostKernel static int optional(Tensor x, Tensor bias) {
          grid(x.rows().split(2), r -> shift(x, bias, r));
          Tensor last = null;
          int absent = 0;
          for (int i = 0; i < 4; i++) {
            Tensor before = last;
            last = switch (i) { case 0 -> x; case 1 -> null; default -> bias; };
            absent = absent * 4 + (before == null ? 1 : 0) + (last != null ? 0 : 2);
          }
          return absent;
        }
        @VectorKernel static double functions(int i, float f) {
          return Integer.bitCount(i) + Long.numberOfLeadingZeros(i) + Short.reverseBytes((short) i) + Byte.toUnsignedInt((byte) i)
              + Float.float16ToFloat(Float.floatToFloat16(i)) + (Float.isFinite(f) ? Float.floatToIntBits(f) : Double.isNaN(f) ? 1 : 2)
              + StrictMath.cbrt(i) + Integer.max(3, 4) + Integer.compareUnsigned(i, 5) + Double.compare(f, 0);
        }
        @VectorKernel static void divides(int by) { Integer.divideUnsigned(1, by); }
        record Box(int height, int width) {
          static final int DEPTH = 4;
          Box(int side) { this(side++, side); }
          Box(Range both, long more) { this(both.size() + (int) more, DEPTH); }
          Box() { this(range(2), 3); }
        }
        static final Box STANDARD = new Box();
        @VectorKernel static int boxes(int side) { return new Box(side).width() * 100 + new Box().height() * 10 + STANDARD.height() * STANDARD.width(); }
        @VectorKernel static int wide(int n) { return switch (n) { %s default -> -1; }; }
        """.replace(
                    "%s",
                    IntStream.range(0, 300)
                            .mapToObj(i -> "case " + 3 * i + " -> " + (i * i) + ";")
                            .collect(Collectors.joining())));

    private static void agreeFrom(String kernel, int first, int last) {
        IntStream.rangeClosed(first, last).forEach(n -> RUNS.agree(kernel, () -> List.of(n)));
    }

    @Test
    void aSwitchStatementFallsThroughAndJumps() {
        agreeFrom("falls", -3, 10);
    }

    @Test
    void aSwitchExpressionYieldsFromAnyDepth() {
        agreeFrom("yields", -2, 10);
    }

    @Test
    void itsResultsAreConvertedAsJavaDoes() {
        agreeFrom("converts", 0, 2);
    }

    @Test
    void aSwitchMayHaveMoreCasesThanBranchesMayNest() {
        agreeFrom("wide", -1, 901);
    }

    @Test
    void enumsChooseTiles() {
        for (DayOfWeek day : DayOfWeek.values()) {
            RUNS.agree("follows", () -> List.of(whole(5, 19), day));
        }
        for (DType type : List.of(DType.F16, DType.I8, DType.F32)) {
            RUNS.agree("stored", () -> List.of(whole(3), type));
        }
    }

    @Test
    void aNullEnumIsRefusedOnEntry() {
        String message = assertThrows(KernelException.class, () -> RUNS.program.call("follows", whole(0, 1), null))
                .getMessage();
        assertTrue(message.contains("'day' is null"), message);
    }

    @Test
    void aTensorMayBeTestedForNull() {
        RUNS.agree("optional", () -> List.of(whole(5, 19), whole(19)));
        RUNS.agree("optional", () -> Arrays.<Tensor>asList(whole(5, 19), null));
    }

    @Test
    void scalarFunctionsOfTheJdk() {
        for (float f : new float[] {1.5f, -0f, Float.NaN, Float.NEGATIVE_INFINITY}) {
            RUNS.agree("functions", () -> List.of(-1234, f));
        }
        assertThrows(ArithmeticException.class, () -> RUNS.program.call("divides", 0));
    }

    @Test
    void aConstructorMayCallAnother() {
        assertEquals(870, RUNS.agree("boxes", () -> List.of(7)).result());
    }
}
