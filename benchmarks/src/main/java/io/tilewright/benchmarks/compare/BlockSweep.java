package io.tilewright.benchmarks.compare;

import io.tilewright.Tilewright;
import io.tilewright.benchmarks.timing.Sampler;
import io.tilewright.internal.launch.BlockTrial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A suite's cases, with the same kernels in blocks of fixed sizes as their peer. The sizes are the whole axis and the
 * powers of two below it. The fastest few in a short trial go on to the race, so that no lucky timing counts.
 */
record BlockSweep(Suite suite) implements Suite {
    private static final double TRIAL_SECONDS = 0.01;
    private static final int FINALISTS = 3;
    /** Once halving a size has made it this much slower than the best, halving it again will not help. */
    private static final double HOPELESS = 1.25;

    @Override
    public String name() {
        return suite.name();
    }

    @Override
    public String peer() {
        return "itself, with the best of a sweep of fixed block sizes";
    }

    @Override
    public List<Integer> threadCounts() {
        return suite.threadCounts();
    }

    @Override
    public void configure(Map<String, String> environment, int threads) {
        suite.configure(environment, threads);
    }

    @Override
    public List<Case> cases() {
        return suite.cases().stream()
                .map(each ->
                        new Case(each.name(), threads -> sweep(each.prepare().apply(threads))))
                .toList();
    }

    /** A case that has no automatic axis gets no peer. */
    private static Match sweep(Match match) {
        match.peers().values().forEach(Contender::close);
        Axes axes = new Axes();
        new Sized(match.ours(), axes).time(1);
        Map<String, Contender> finalists = new HashMap<>();
        if (!axes.longest.isEmpty()) {
            new Sampler(match.ours()).warmUp();
            trials(match.ours(), axes).stream()
                    .sorted(Comparator.comparingDouble(Trial::nanos))
                    .limit(FINALISTS)
                    .map(Trial::blocks)
                    .forEach(blocks ->
                            finalists.put(blocks + ", not " + axes.automatic(), new Sized(match.ours(), blocks)));
        }
        return new Match(match.ours(), finalists, match.tolerance(), match.work());
    }

    private static List<Trial> trials(Contender kernel, Axes axes) {
        List<Trial> trials = new ArrayList<>();
        double best = Double.POSITIVE_INFINITY;
        for (int cols : axes.candidates(true)) {
            double bestOfWidth = Double.POSITIVE_INFINITY;
            for (int rows : axes.candidates(false)) {
                Trial trial = Trial.of(kernel, new Fixed(rows, cols));
                trials.add(trial);
                bestOfWidth = Math.min(bestOfWidth, trial.nanos);
                if (trial.nanos > HOPELESS * bestOfWidth && rows < axes.automatic().rows) {
                    break;
                }
            }
            best = Math.min(best, bestOfWidth);
            if (bestOfWidth > HOPELESS * best && cols < axes.automatic().cols) {
                break;
            }
        }
        return trials;
    }

    private record Trial(Fixed blocks, double nanos) {
        static Trial of(Contender kernel, Fixed blocks) {
            Sampler sampler = new Sampler(new Sized(kernel, blocks));
            sampler.takeTurn(0);
            // Another size may need other loops.
            Tilewright.awaitWarm(Duration.ofSeconds(5));
            sampler.takeTurn(TRIAL_SECONDS);
            return new Trial(blocks, sampler.nanos());
        }
    }

    /** A size is 0 where the kernel has no automatic axis of that kind. */
    private record Fixed(int rows, int cols) implements BlockTrial.Sizes {
        @Override
        public int of(boolean columns, int extent, int automatic) {
            return columns ? cols : rows;
        }

        @Override
        public String toString() {
            return rows == 0 ? cols + " columns" : cols == 0 ? rows + " rows" : rows + "x" + cols;
        }
    }

    /** Notes the longest automatic axis of each kind, and leaves the rule's sizes. */
    private static final class Axes implements BlockTrial.Sizes {
        private record Axis(int extent, int automatic) {}

        private static final Axis NONE = new Axis(0, 0);

        private final Map<Boolean, Axis> longest = new HashMap<>();

        @Override
        public synchronized int of(boolean columns, int extent, int automatic) {
            if (extent > axis(columns).extent) {
                longest.put(columns, new Axis(extent, automatic));
            }
            return automatic;
        }

        Fixed automatic() {
            return new Fixed(axis(false).automatic, axis(true).automatic);
        }

        int[] candidates(boolean columns) {
            int extent = axis(columns).extent;
            return extent == 0
                    ? new int[] {0}
                    : IntStream.iterate(extent, size -> size > 0, size -> Integer.highestOneBit(size - 1))
                            .toArray();
        }

        private Axis axis(boolean columns) {
            return longest.getOrDefault(columns, NONE);
        }
    }

    private record Sized(Contender kernel, BlockTrial.Sizes sizes) implements Contender {
        @Override
        public long time(int calls) {
            BlockTrial.use(sizes);
            try {
                return kernel.time(calls);
            } finally {
                BlockTrial.use(null);
            }
        }

        @Override
        public float[] result() {
            time(1);
            return kernel.result();
        }
    }
}
