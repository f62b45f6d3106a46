package io.tilewright.benchmarks.measure;

import io.tilewright.Tensor;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.timing.FreshJvm;
import io.tilewright.benchmarks.timing.Sampler;
import io.tilewright.benchmarks.timing.Timed;
import io.tilewright.library.Functional;
import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Weights;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The first call in a new JVM, from the moment that its inputs are ready. */
final class ColdStarts {
    private static final String MARK = "nanoseconds ";

    private ColdStarts() {}

    static void report(PrintWriter out, int count) throws IOException, InterruptedException {
        compare("first 128x384x1536 matmul", FirstProduct.class, count, out);
        compare("first softmax of 1024x512", FirstSoftmax.class, count, out);
        compare("packing the weights, and a first sentence", FirstSentence.class, count, out);
        out.println("that softmax in a loop, until its full speed: " + measure(FullSpeed.class, List.of(), count, out));
    }

    private static void compare(String work, Class<?> main, int count, PrintWriter out)
            throws IOException, InterruptedException {
        out.println(work + ": " + measure(main, List.of(), count, out));
        out.println("  on the scalar path: " + measure(main, List.of("-Dtilewright.vector=off"), count, out));
    }

    private static Runs measure(Class<?> main, List<String> options, int count, PrintWriter out)
            throws IOException, InterruptedException {
        Runs runs = new Runs();
        for (int run = 0; run < count; run++) {
            FreshJvm.run(FreshJvm.command(options, main, List.of()), line -> {
                if (line.startsWith(MARK)) {
                    runs.add(Long.parseLong(line.substring(MARK.length())));
                } else {
                    out.println(line);
                }
            });
        }
        return runs;
    }

    static final class FirstProduct {
        private FirstProduct() {}

        public static void main(String[] args) {
            Tensor a = Inputs.gaussian(1, 128, 384);
            Tensor b = Inputs.gaussian(2, 384, 1536);
            Tensor c = Tensor.zeros(128, 1536);
            System.out.println(MARK + Timed.of(() -> Functional.matmul(a, b, c)).time(1));
        }
    }

    static final class FirstSoftmax {
        private FirstSoftmax() {}

        public static void main(String[] args) {
            System.out.println(MARK + softmax().time(1));
        }
    }

    /** The time until the first call that takes at most 1.5 times as long as a warm one. */
    static final class FullSpeed {
        private static final long WATCHED_NANOS = 3_000_000_000L;

        private FullSpeed() {}

        public static void main(String[] args) {
            Timed softmax = softmax();
            List<Long> calls = new ArrayList<>();
            for (long total = 0; total < WATCHED_NANOS; total += calls.getLast()) {
                calls.add(softmax.time(1));
            }
            double warm = Sampler.measure(softmax, 0.2);
            System.out.println(MARK
                    + calls.stream()
                            .mapToLong(Long::longValue)
                            .takeWhile(call -> call > 1.5 * warm)
                            .sum());
        }
    }

    private static Timed softmax() {
        Tensor x = Inputs.gaussian(1, 1024, 512);
        Tensor y = Tensor.zeros(1024, 512);
        return Timed.of(() -> Functional.softmax(x, y));
    }

    static final class FirstSentence {
        private FirstSentence() {}

        public static void main(String[] args) throws IOException {
            Weights weights = Weights.load();
            List<int[]> sentence = List.of(Inputs.sentence(1, 16));
            System.out.println(
                    MARK + Timed.of(() -> new Encoder(weights).encode(sentence)).time(1));
        }
    }
}
