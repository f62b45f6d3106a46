package io.tilewright.benchmarks.suites;

import io.tilewright.benchmarks.compare.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Work in doubles, ints and random numbers, each against what a Java programmer would use otherwise. */
public final class NumericsSuite implements Suite {
    @Override
    public String name() {
        return "numerics";
    }

    @Override
    public String peer() {
        return "plain Java and libraries, as each row says";
    }

    @Override
    public List<Integer> threadCounts() {
        return List.of(1);
    }

    @Override
    public void configure(Map<String, String> environment, int threads) {
        OpenBlas.configure(environment, threads);
    }

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (int side : List.of(256, 512, 1024, 2048)) {
            cases.add(new Case("matmul of doubles, " + side, _ -> MatmulSuite.ofDoubles(side)));
        }
        cases.add(new Case("Black-Scholes", _ -> BlackScholes.match()));
        for (int side : List.of(128, 512)) {
            cases.add(new Case("stencil " + side + "x" + side, _ -> ConjugateGradient.match(side)));
        }
        cases.add(new Case("randomNormal", _ -> NormalDraws.match()));
        cases.add(new Case("top 10 of 200,000", _ -> BestScores.match()));
        for (int cols : List.of(252, 4096)) {
            int rows = (1 << 16) / cols;
            cases.add(new Case("rowCumSum " + rows + "x" + cols, _ -> RunningSums.match(rows, cols)));
        }
        for (int length : List.of(384, 1024)) {
            cases.add(new Case("byte dots of " + length, _ -> ByteDotProducts.match(length)));
        }
        return cases;
    }
}
