package io.tilewright.collective;

import io.tilewright.DType;
import java.util.EnumSet;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class CollectivePropertiesTest {
    @Property(tries = 700)
    void everyCollectiveMatchesTheModel(
            @ForAll @IntRange(min = 1, max = 7) int ranks, @ForAll("scenarios") Scenario scenario) {
        check(ranks, scenario);
    }

    @Property(tries = 400)
    void everyReshardingMatchesTheModel(
            @ForAll @IntRange(min = 1, max = 5) int ranks, @ForAll("scenarios") Scenario any) {
        check(ranks, new Scenario(Scenario.Kind.RESHARD, any.type(), any.anyOp(), any.sizes(), any.seed()));
    }

    @Provide
    Arbitrary<Scenario> scenarios() {
        Arbitrary<List<Integer>> small =
                Arbitraries.integers().between(0, 9).list().ofMinSize(1).ofMaxSize(3);
        Arbitrary<List<Integer>> large = Combinators.combine(
                        Arbitraries.integers().between(1, 11),
                        Arbitraries.integers().between(300, 1500))
                .as((rows, cols) -> List.of(rows, cols));
        return Combinators.combine(
                        Arbitraries.of(Scenario.Kind.class),
                        // Block types have their own test, since a shard may not cut a block.
                        Arbitraries.of(EnumSet.complementOf(EnumSet.of(DType.Q8_0, DType.Q4_0))),
                        Arbitraries.of(ReduceOp.class),
                        Arbitraries.oneOf(small, small, large),
                        Arbitraries.longs())
                .as(Scenario::new);
    }

    private static void check(int ranks, Scenario scenario) {
        try (World world = World.threads(ranks)) {
            world.run(scenario::check);
        }
    }
}
