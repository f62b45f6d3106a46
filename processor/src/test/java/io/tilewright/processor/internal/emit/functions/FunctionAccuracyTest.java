package io.tilewright.processor.internal.emit.functions;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each function to the language's bounds, and its two forms to the same bits. */
@Tag("c2")
class FunctionAccuracyTest {
    /** Special values, clamps, the ends of each range, and angles that lie very near a multiple of pi / 2. */
    private static final String LANDMARKS = """
            0 0x1p-1022 0x1p-126 0x1p-53 0x1p-28 0x1p-24 0.3465735902799726 0.5 0.6666666666666666
            0.7071067811865476 0.75 1 1.3333333333333333 1.4142135623730951 1.5 2.5 3.9 4 5.92 6 9.01 10 10.054
            10.1 17.33 19.06 20 26.54 27.226 27.3 36.7 37.43 40 87.33655 88.72284 89 103.97208 104 105 110 132.4 176
            708.3964185322641 709.782712893384 710 745.1332191019411 746 753.5 1418 1e4 0x1p20 0x1p22 0x1p23 0x1p24 1e9
            0x1p40 0x1p51 0x1p52 0x1p53 1.5707963267948966 3.141592653589793 45.553093477052 252.89821
            0x1.b951f1572eba5p23 0x1.47d0fep34 0x1.f37c8ap95 0x1.6ac5b262ca1ffp849 0x1p64 Infinity NaN""";

    private static final Map<Numbers, BothForms> LOOPS = new EnumMap<>(Numbers.class);

    static Stream<Arguments> functions() {
        return Stream.of(Numbers.values())
                .flatMap(numbers -> Stream.of(Function.values()).map(function -> Arguments.of(numbers, function)));
    }

    @ParameterizedTest
    @MethodSource("functions")
    void staysWithinItsBoundAndKeepsItsBitsOnceWarm(Numbers numbers, Function function) {
        Worst worst = new Worst(function.method() + " " + numbers.lane);
        double[] edges = edges(numbers);
        double[] cold = measure(numbers, function, edges, worst);
        double[] inputs = new double[Numbers.BATCH];
        for (long done = 0; done < numbers.sweepLength(); done += inputs.length) {
            long first = done;
            Arrays.setAll(inputs, i -> numbers.swept(first + i));
            measure(numbers, function, inputs, worst);
        }
        worst.assertWithin(function.allowedUlps);
        assertArrayEquals(cold, results(numbers, function, edges));
    }

    @ParameterizedTest
    @MethodSource("functions")
    void aLaneIgnoresItsNeighbours(Numbers numbers, Function function) {
        double[] inputs = edges(numbers);
        double[] expected = results(numbers, function, inputs);
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, inputs.length).boxed().toList());
        Collections.shuffle(order, new Random(1));
        double[] shuffled = order.stream().mapToDouble(i -> inputs[i]).toArray();
        double[] results = results(numbers, function, shuffled);
        for (int i = 0; i < inputs.length; i++) {
            assertEquals(expected[order.get(i)], results[i], function + " of " + shuffled[i]);
        }
    }

    private static double[] measure(Numbers numbers, Function function, double[] inputs, Worst worst) {
        double[] results = results(numbers, function, inputs);
        for (int i = 0; i < inputs.length; i++) {
            worst.note(function.error(numbers, inputs[i], results[i]), inputs[i]);
        }
        return results;
    }

    private static double[] results(Numbers numbers, Function function, double[] inputs) {
        return LOOPS.computeIfAbsent(numbers, FunctionAccuracyTest::compile).apply(function.method(), inputs, inputs);
    }

    private static BothForms compile(Numbers numbers) {
        return new BothForms(
                numbers.lane,
                Stream.of(Function.values()).collect(toMap(Function::method, f -> (x, _) -> f.code.apply(x))));
    }

    /** Each landmark with both signs and its neighbours. */
    private static double[] edges(Numbers numbers) {
        return Stream.of(LANDMARKS.split("\\s+"))
                .map(Double::parseDouble)
                .flatMapToDouble(centre -> IntStream.range(-16, 16).mapToDouble(i -> numbers.neighbour(centre, i)))
                .flatMap(x -> DoubleStream.of(x, -x))
                .toArray();
    }
}
