package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.internal.memory.DTypes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Loops of get and set settle their tensors beforehand, yet compute and fail as if each access did. */
class ElementLoopsTest {
    private static final List<String> SUFFIXES = List.of("", "Double", "Int", "Long");
    private static final BothRuns RUNS = new BothRuns(String.join(
                    "",
                    SUFFIXES.stream().map(suffix -> """
            @VectorKernel static void vector#(Tensor x, Tensor y, int n) { for (int i = 0; i < n; i++) y.set#(i, x.get#(i) * 70 + 1); }
            @VectorKernel static void matrix#(Tensor x, Tensor y) { for (int i = 0; i < y.size(0); i++) for (int j = 0; j < y.size(1); j++) y.set#(i, j, x.get#(i, j) * 70 + x.get#(0, j)); }
            """.replace("#", suffix)).toList())
            + """
            @VectorKernel static void looksUp(Tensor table, Tensor keys, Tensor y) { for (int i = 0; i < y.size(0); i++) y.set(i, table.get(keys.getInt(i))); }
            @VectorKernel static void shifts(Tensor x) { for (int i = 1; i < x.size(0); i++) x.set(i, x.get(i - 1) + 1); }
            @VectorKernel static int finds(Tensor x, int from, int to) {
              int found = -1;
              for (int i = from; i < to; i++) if (x.get(i - from) < 0) { found = i; break; }
              int steps = 0;
              while (steps < x.size(0) && x.get(steps) >= 0) steps++;
              return found + steps;
            }
            @VectorKernel static double mixes(Tensor x) { double sum = 0; for (int i = 0; i < x.size(0); i++) sum += x.get(i) * x.getDouble(i); return sum; }
            @VectorKernel static void planes(Tensor x, Tensor y, int planes, int cols) { for (int b = 0; b < planes; b++) for (int i = 0; i < 2; i++) for (int j = 0; j < cols; j++) { y.select(0, b).set(i, j, 1); y.select(0, b).set(i, j, x.select(0, b + 1).transpose().slice(0, range(cols)).get(j, i) + b); } }
            @VectorKernel static void optional(Tensor x, Tensor y, int plane) {
                for (int i = 0; i < y.size(0); i++) y.set(i, x == null || plane >= x.size(0) ? 7 : x.select(0, plane).get(i));
            }
            @VectorKernel static void spins(Tensor x) { while (true) for (int i = 0; i < Integer.MAX_VALUE; i++) x.set(0, (float) Math.sin(i + x.get(0)) + 2); }
            """);

    private static final List<UnaryOperator<Tensor>> LAYOUTS = List.of(
            matrix -> matrix,
            matrix -> matrix.transpose().to(matrix.dtype()).transpose(),
            matrix -> like(
                    matrix,
                    Tensor.zeros(matrix.dtype(), 9, 11).slice(0, range(2, 5)).slice(1, range(1, 6))),
            matrix -> like(
                    matrix,
                    Tensor.wrap(
                            Arena.ofAuto()
                                    .allocate(15L * DTypes.bytes(matrix.dtype()) + 1)
                                    .asSlice(1),
                            matrix.dtype(),
                            3,
                            5)));

    private static Tensor like(Tensor contents, Tensor place) {
        place.copyFrom(contents);
        return place;
    }

    private static boolean reads(String suffix, DType type) {
        return switch (suffix) {
            case "" ->
                List.of(DType.F32, DType.F16, DType.BF16, DType.I8, DType.U8).contains(type);
            case "Int" -> List.of(DType.I8, DType.U8, DType.I32).contains(type);
            case "Long" -> List.of(DType.I8, DType.U8, DType.I32, DType.I64).contains(type);
            default -> type != DType.I64;
        };
    }

    @Test
    void everyTypeInEveryLayout() {
        List<DType> types =
                List.of(DType.F32, DType.F64, DType.F16, DType.BF16, DType.I8, DType.U8, DType.I32, DType.I64);
        for (String suffix : SUFFIXES) {
            for (DType from : types.stream().filter(type -> reads(suffix, type)).toList()) {
                for (DType to : types) {
                    for (UnaryOperator<Tensor> in : LAYOUTS) {
                        for (UnaryOperator<Tensor> out : LAYOUTS) {
                            RUNS.agree(
                                    "matrix" + suffix,
                                    () -> List.of(in.apply(source(from)), out.apply(Tensor.zeros(to, 3, 5))));
                            RUNS.agree(
                                    "vector" + suffix,
                                    () -> List.of(
                                            in.apply(source(from)).select(0, 1),
                                            out.apply(Tensor.zeros(to, 3, 5)).select(0, 1),
                                            5));
                        }
                    }
                }
            }
        }
    }

    private static Tensor source(DType type) {
        return BothRuns.matrix(3, 1, -2, 3, 200, 0.5f, 0, 1, -1, 130, 2.25f, -3, 2, 1, 0, 3)
                .to(type);
    }

    @Test
    void anIndexThatIsReadIsCheckedAgainstTheViewAndNotItsArray() {
        for (Tensor table : List.of(whole(5), whole(9).slice(0, range(5)), whole(9).slice(0, range(2, 7)))) {
            RUNS.agree("looksUp", () -> List.of(table, Tensor.wrap(new int[] {4, 0, 2}), whole(3)));
            for (int outside : new int[] {-1, 5}) {
                RUNS.fail(
                        "looksUp",
                        List.of(String.valueOf(outside)),
                        table,
                        Tensor.wrap(new int[] {4, outside}),
                        whole(2));
            }
        }
    }

    @Test
    void viewsInALoopAreThoseOfItsRound() {
        for (DType type : List.of(DType.F32, DType.F16)) {
            RUNS.agree("planes", () -> List.of(whole(4, 2, 3).to(type), Tensor.zeros(3, 2, 3), 3, 3));
        }
    }

    @Test
    void aViewThatIsTakenEarlyFailsWhereItWasWritten() {
        Tensor y = Tensor.zeros(2, 2, 1);
        Tensor x = Tensor.wrap(new float[] {1, 2, 3, 4}, 2, 2, 1);
        assertThrows(KernelException.class, () -> RUNS.program.call("planes", x, y, 2, 1));
        assertArrayEquals(new float[] {3, 4, 1, 0}, y.toArray());
        RUNS.fail("planes", List.of("index 2 is outside axis 0"), x, y, 2, 1);
        String onNull = assertThrows(KernelException.class, () -> RUNS.program.call("planes", null, y, 2, 1))
                .getMessage();
        assertTrue(onNull.contains("'x'") && onNull.contains("null"), onNull);
        RUNS.fail("planes", List.of("two axes"), whole(2, 2), y, 1, 1);
    }

    @Test
    void aViewThatIsNeverReachedDoesNotFail() {
        RUNS.agree("planes", () -> List.of(whole(1, 2, 3), whole(1, 2, 3), 5, 0));
        for (int plane : new int[] {2, 1}) {
            RUNS.agree("optional", () -> List.of(whole(2, 3), whole(3), plane));
            RUNS.agree("optional", () -> Arrays.asList(null, whole(3), plane));
        }
    }

    @Test
    void aWriteIsSeenByTheNextRead() {
        RUNS.agree("shifts", () -> List.of(whole(100)));
    }

    @Test
    void longLoopsBreaksAndTheEndsOfInt() {
        float[] data = new float[50_000];
        data[40_000] = -1;
        for (int from : new int[] {0, Integer.MIN_VALUE, Integer.MAX_VALUE - 50_000}) {
            RUNS.agree("finds", () -> List.of(Tensor.wrap(data), from, from + 50_000));
            RUNS.agree("finds", () -> List.of(Tensor.wrap(data), from, from + 30_000));
        }
        RUNS.agree("finds", () -> List.of(Tensor.wrap(data), Integer.MIN_VALUE, Integer.MAX_VALUE));
        RUNS.agree("mixes", () -> List.of(whole(40_000)));
    }

    @Test
    void aFailureComesInItsTurn() {
        for (DType type : List.of(DType.F32, DType.F16)) {
            Tensor y = Tensor.zeros(type, 5);
            // The slice ends before its array does.
            Tensor x = Tensor.wrap(new float[] {1, 2, 3, 4}).slice(0, range(0, 2));
            assertThrows(KernelException.class, () -> RUNS.program.call("vector", x, y, 5));
            assertArrayEquals(new float[] {71, 141, 0, 0, 0}, y.toArray());
            RUNS.fail("vector", List.of("index 2 is outside axis 0"), x, y, 5);
        }
        RUNS.fail("matrix", List.of("index 4 is outside axis 1"), whole(3, 4), whole(3, 5));
        RUNS.fail("vector", List.of("one axis"), whole(2, 2), whole(2), 2);
        RUNS.fail("vectorInt", List.of("F32", "use get"), whole(2), whole(2), 2);
        RUNS.fail("matrix", List.of("packed"), whole(2, 2), whole(2, 2).packed());
        RUNS.agree("matrix", () -> List.of(whole(3, 5).packed(), whole(3, 5)));
    }

    @Test
    void aLoopThatDoesNotRunChecksNothing() {
        RUNS.agree("vector", () -> Arrays.asList(null, whole(2, 2), 0));
    }

    @Test
    void aSegmentIsStillChecked() {
        Tensor closed;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = arena.allocate(8);
            RUNS.fail("vector", List.of("read-only"), whole(2), Tensor.wrap(memory.asReadOnly(), DType.F32), 2);
            closed = Tensor.wrap(memory, DType.F32);
        }
        RUNS.fail("vector", List.of("closed"), closed, whole(2), 2);
        RUNS.fail("vector", List.of("closed"), whole(2), closed, 2);
    }

    @Test
    void anInterruptEndsAnInnermostLoop() throws InterruptedException {
        float[] progress = new float[1];
        Thread caller = Thread.currentThread();
        Thread interrupter = Thread.ofPlatform().start(() -> {
            while (progress[0] == 0) {
                LockSupport.parkNanos(1_000_000);
            }
            caller.interrupt();
        });
        String message = assertThrows(KernelException.class, () -> RUNS.program.call("spins", Tensor.wrap(progress)))
                .getMessage();
        assertTrue(Thread.interrupted());
        interrupter.join();
        assertEquals("Sample.spins: the calling thread was interrupted", message);
    }
}
