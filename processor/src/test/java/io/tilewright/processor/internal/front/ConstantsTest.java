package io.tilewright.processor.internal.front;

import static io.tilewright.processor.testing.Compiled.assertErrors;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.testing.Compiled;
import org.junit.jupiter.api.Test;

/** A field is a constant only if Java gives it the same value whichever class is initialized first. */
class ConstantsTest {
    @Test
    void aFieldThatReadsALaterOneIsRefused() {
        assertErrors("""
        static final float SCALE = 2 * Sample.ROOT;
        static final float ROOT = (float) Math.sqrt(4);
        static final float TWICE = 2 * SCALE;
        @VectorKernel static float f() { return SCALE; } // error: [unsupported-field] SCALE Sample.ROOT before
        @VectorKernel static float g() { return TWICE; } // error: [unsupported-field] TWICE Sample.ROOT
        @VectorKernel static float h() { return ROOT; }
        """);
    }

    @Test
    void soIsOneInACircleOfClasses() {
        assertErrors("""
        static class A { static final double X = B.Y + 1; }
        static class B { static final double FIRST = A.X; static final double Y = Math.sqrt(4); }
        static class C { static final double X = D.Y + 1; static void touch() {} }
        static class D { static { start(); } static final double Y = Math.sqrt(4); static void start() { C.touch(); } }
        static class Base { static final double X = Heir.Y + 1; }
        static class Heir extends Base { static final double Y = Math.sqrt(4); }
        static class E { static final double X = F.Y + 1; }
        static class F { static final Object FIRST = new E(); static final double Y = Math.sqrt(4); }
        @VectorKernel static double a() { return A.X; } // error: [unsupported-field] B.Y
        @VectorKernel static double c() { return C.X; } // error: [unsupported-field] D.Y
        @VectorKernel static double base() { return Base.X; } // error: [unsupported-field] Heir.Y
        @VectorKernel static double e() { return E.X; } // error: [unsupported-field] F.Y
        """);
    }

    @Test
    void anOrderThatIsSafeIsAccepted() {
        Compiled program = Compiled.sample("""
        static final double EARLY = Math.sqrt(Sample.LITERAL);
        static final int LITERAL = 16;
        static final double SUM = EARLY + Other.ROOT;
        static class Other {
          static final java.util.function.DoubleSupplier LATER = () -> SUM;
          static final double ROOT = Math.sqrt(LITERAL * 4);
          static final double AFTER = SUM;
        }
        @VectorKernel static double f() { return SUM; }
        """);
        assertEquals(12.0, program.call("f"));
        assertEquals(12.0, program.plain("f"));
    }
}
