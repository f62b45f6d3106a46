package io.tilewright.benchmarks;

import io.tilewright.benchmarks.compare.ChartCommand;
import io.tilewright.benchmarks.compare.CompareCommand;
import io.tilewright.benchmarks.compare.Suite;
import io.tilewright.benchmarks.measure.MeasureCommand;
import io.tilewright.benchmarks.ranks.AllReduceSuite;
import io.tilewright.benchmarks.ranks.CollectivesCommand;
import io.tilewright.benchmarks.ranks.MpiSuite;
import io.tilewright.benchmarks.suites.AttentionSuite;
import io.tilewright.benchmarks.suites.EverydaySuite;
import io.tilewright.benchmarks.suites.MatmulSuite;
import io.tilewright.benchmarks.suites.MiniLmSuite;
import io.tilewright.benchmarks.suites.NumericsSuite;
import io.tilewright.benchmarks.suites.RowsSuite;
import io.tilewright.benchmarks.suites.WeightsSuite;
import java.util.List;

/** Every command and every suite. */
final class Catalog {
    private Catalog() {}

    static List<Object> commands() {
        return List.of(
                new CompareCommand(suites(), Main.class),
                new MeasureCommand(),
                new CollectivesCommand(),
                new ChartCommand());
    }

    static List<Suite> suites() {
        return List.of(
                new MatmulSuite(),
                new RowsSuite(),
                new AttentionSuite(),
                new MiniLmSuite(),
                new EverydaySuite(),
                new NumericsSuite(),
                new WeightsSuite(),
                new AllReduceSuite(),
                new MpiSuite());
    }
}
