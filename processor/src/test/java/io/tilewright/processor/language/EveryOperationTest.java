package io.tilewright.processor.language;

import static io.tilewright.processor.language.BothRuns.doubles;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.DoubleTile;
import io.tilewright.IntTile;
import io.tilewright.Range;
import io.tilewright.Tensor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each public method of the tiles of doubles and of ints compiles, and computes what the plain run does. Reflection lists them. */
class EveryOperationTest {
    enum Type {
        DOUBLES(DoubleTile.class, "loadDoubles", 1e-13),
        INTS(IntTile.class, "loadInts", 0);

        private final Class<?> tile;
        private final String load;

        private final double tolerance;

        Type(Class<?> tile, String load, double tolerance) {
            this.tile = tile;
            this.load = load;

            this.tolerance = tolerance;
        }

        /** Each method's use on tiles a and b, as a tile of doubles. */
        List<String> uses() {
            return Arrays.stream(tile.getDeclaredMethods())
                    .filter(method ->
                            Modifier.isPublic(method.getModifiers()) && method.getReturnType() != String.class)
                    .map(this::use)
                    .sorted()
                    .toList();
        }

        String kernel() {
            List<String> uses = uses();
            return """
                    @CubeKernel static void %s(Tensor x, Tensor y, Tensor z, int which) {
                      Range r = x.rows(), c = x.cols();
                      var a = x.%s(r, c);
                      var b = y.%2$s(r, c);
                      switch (which) {
                    %s
                        default -> {}
                      }
                    }
                    """.formatted(
                            this,
                            load,
                            IntStream.range(0, uses.size())
                                    .mapToObj(i -> "case %d -> put(z, %s);".formatted(i, uses.get(i)))
                                    .collect(joining("\n")));
        }

        private String use(Method method) {
            String arguments = switch (method.getName()) {
                case "matmul" -> "b.transpose()";
                case "slice" -> "r.part(0, 2), c.part(1, 2)";
                case "takeCols" -> "colIndices(c).mul(7).add(rowIndices(r)).rem(c.size())";
                default ->
                    Stream.of(method.getParameterTypes()).map(this::argument).collect(joining(", "));
            };
            String call = "a.%s(%s)".formatted(method.getName(), arguments);
            return switch (method.getReturnType().getSimpleName()) {
                case "DoubleTile" -> call;
                case "Tile", "IntTile" -> call + ".toDouble()";
                case "Mask" -> "where(" + call + ", 1, 0).toDouble()";
                case "Range" -> "colIndices(" + call + ").toDouble()";
                default -> "zeros(r, c).toDouble().add(" + call + ")";
            };
        }

        private String argument(Class<?> parameter) {
            return parameter == tile ? "b" : parameter == Range.class ? "c" : parameter == int.class ? "3" : "1.1";
        }

        /** Reals are positive and near 1, so that no sum cancels and no product overflows. Ints are odd. */
        Tensor input(int seed, int rows, int cols) {
            Random random = new Random(seed);
            return this == INTS
                    ? Tensor.wrap(
                            random.ints((long) rows * cols).map(i -> i | 1).toArray(), rows, cols)
                    : Tensor.wrap(random.doubles((long) rows * cols, 0.4, 1.7).toArray(), rows, cols);
        }
    }

    private static final BothRuns RUNS =
            new BothRuns(Stream.of(Type.values()).map(Type::kernel).collect(joining())
                    + "static void put(Tensor z, DoubleTile t) { z.store(t.rows(), t.cols(), t); }");

    @ParameterizedTest
    @EnumSource
    void agreesWithThePlainRun(Type type) {
        List<String> uses = type.uses();
        for (int[] shape : new int[][] {{3, 37}, {21, 2}, {0, 5}}) {
            Tensor x = type.input(1, shape[0], shape[1]);
            Tensor y = type.input(2, shape[0], shape[1]);
            for (int which = 0; which < uses.size(); which++) {
                Tensor plain = Tensor.zeros(DType.F64, 37, 37);
                Tensor compiled = Tensor.zeros(DType.F64, 37, 37);
                RUNS.program.plain(type.name(), x, y, plain, which);
                RUNS.program.call(type.name(), x, y, compiled, which);
                double[] expected = doubles(plain);
                double[] actual = doubles(compiled);
                for (int i = 0; i < expected.length; i++) {
                    double margin = Double.isFinite(expected[i]) ? type.tolerance * Math.abs(expected[i]) : 0;
                    assertEquals(expected[i], actual[i], margin, uses.get(which));
                }
            }
        }
    }
}
