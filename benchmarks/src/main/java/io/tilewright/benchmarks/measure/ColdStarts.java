package io.tilewright.benchmarks.measure;

import io.tilewright.Tensor;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.timing.FreshJvm;
import io.tilewright.benchmarks.timing.Timed;
import io.tilewright.library.Functional;
import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Weights;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** The first call in a new JVM, from the moment that its inputs are ready. */
final class ColdStarts {
    private static final String MARK = "nanoseconds ";

    private ColdStarts() {}

    static void report(PrintWriter out, int count) throws IOException, InterruptedException {
        out.println("first 128x384x1536 matmul:                  " + measure(FirstProduct.class, count, out));
        out.println("packing the weights, and a first sentence:  " + measure(FirstSentence.class, count, out));
    }

    private static Runs measure(Class<?> main, int count, PrintWriter out) throws IOException, InterruptedException {
        Runs runs = new Runs();
        for (int run = 0; run < count; run++) {
            FreshJvm.run(FreshJvm.command(List.of(), main, List.of()), line -> {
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
