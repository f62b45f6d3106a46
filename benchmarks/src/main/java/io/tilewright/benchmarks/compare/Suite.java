package io.tilewright.benchmarks.compare;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Cases that Tilewright and one peer both compute. Making a suite, or listing its cases, must load no peer. */
public interface Suite {
    /** One piece of work. {@code prepare} takes the thread count, which is {@code tilewright.threads} as well. */
    record Case(String name, IntFunction<Match> prepare) {
        /** The same work, shown but left out of the suite's mean. */
        public Case apart() {
            return new Case(name + Result.APART, prepare);
        }
    }

    /** The word after {@code compare}. */
    String name();

    /** The peer's name and version. */
    String peer();

    List<Case> cases();

    /** Each thread count is measured in a JVM of its own. */
    default List<Integer> threadCounts() {
        return List.of(1, 2);
    }

    /** Changes the environment that such a JVM starts with. */
    default void configure(Map<String, String> environment, int threads) {}
}
