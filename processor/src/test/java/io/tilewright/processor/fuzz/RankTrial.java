package io.tilewright.processor.fuzz;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.collective.CollectiveException;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.World;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A world and the arguments with which its ranks run a {@link RankProgram}. */
record RankTrial(long seed, int ranks, DType type, int rows, int cols, int n) {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** A large one has more than travels with a call. */
    static RankTrial random(Dice dice, boolean large) {
        return new RankTrial(
                dice.below(1 << 30),
                dice.pick(List.of(1, 2, 2, 3, 3, 4, 5)),
                dice.pick(List.of(DType.F32, DType.F32, DType.F16, DType.BF16)),
                dice.between(large ? 6 : 0, 13),
                large ? dice.between(500, 900) : dice.between(1, 20),
                dice.between(0, 3));
    }

    /** {@code kernels} gives each rank's class, whose {@code run} it calls. */
    Outcome run(IntFunction<Class<?>> kernels) {
        try (World world = World.threads(ranks)) {
            Map<String, long[]> memories = new LinkedHashMap<>();
            world.timeout(PATIENCE)
                    .call(comm -> run(comm, kernels.apply(comm.rank())))
                    .forEach(memories::putAll);
            return new Outcome(memories, null);
        } catch (CollectiveException failure) {
            return new Outcome(Map.of(), failure);
        }
    }

    private Map<String, long[]> run(Communicator comm, Class<?> kernels) throws ReflectiveOperationException {
        Dice dice = new Dice(seed + comm.rank());
        List<Tensor> tensors = List.of(matrix(dice), matrix(dice), matrix(dice));
        Method entry = kernels.getDeclaredMethod(
                "run", Communicator.class, Tensor.class, Tensor.class, Tensor.class, int.class);
        entry.setAccessible(true);
        int result = (int) entry.invoke(null, comm, tensors.get(0), tensors.get(1), tensors.get(2), n);
        Map<String, long[]> memories = new LinkedHashMap<>();
        memories.put("the result of rank " + comm.rank(), bits(new float[] {result}));
        for (int i = 0; i < tensors.size(); i++) {
            memories.put(
                    "abc".charAt(i) + " of rank " + comm.rank(),
                    bits(tensors.get(i).toArray()));
        }
        return memories;
    }

    private Tensor matrix(Dice dice) {
        float[] values = new float[rows * cols];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) dice.gaussian();
        }
        return dice.percent(25)
                ? Tensor.wrap(values, cols, rows).to(type).transpose()
                : Tensor.wrap(values, rows, cols).to(type);
    }

    private static long[] bits(float[] values) {
        long[] bits = new long[values.length];
        Arrays.setAll(bits, i -> Double.doubleToLongBits(values[i]));
        return bits;
    }
}
