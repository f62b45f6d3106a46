package io.tilewright.benchmarks.compare;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.tilewright.benchmarks.suites.AttentionSuite;
import io.tilewright.benchmarks.suites.EverydaySuite;
import io.tilewright.benchmarks.suites.NumericsSuite;
import io.tilewright.benchmarks.suites.RowsSuite;
import io.tilewright.benchmarks.suites.WeightsSuite;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kernel against its peer, at the smallest size. */
class SameResultsTest {
    static Stream<Named<Suite.Case>> cases() {
        return Stream.of(
                        new RowsSuite().cases().stream().limit(3),
                        new EverydaySuite().cases().stream(),
                        new AttentionSuite().cases().stream().limit(2),
                        new NumericsSuite()
                                .cases().stream()
                                        .filter(
                                                each -> each.name()
                                                        .matches(
                                                                "Black-Scholes|stencil 128.*|randomNormal|top.*|rowCumSum.*252|byte dots of 384")),
                        new WeightsSuite()
                                .cases().stream().filter(each -> each.name().contains("128x576")))
                .flatMap(some -> some)
                .map(each -> Named.of(each.name(), each));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void bothSidesAgree(Suite.Case each) {
        try (Match match = each.prepare().apply(1)) {
            match.ours().time(1);
            match.peers().values().forEach(peer -> peer.time(1));
            assertDoesNotThrow(() -> Race.requireSameResults(each.name(), match));
        }
    }
}
