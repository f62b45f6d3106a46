package io.tilewright.processor.fuzz;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.internal.platform.Platform;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a program once. Each {@link Engine} loads its own copy of this class, so only JDK types come and go. */
public final class Trial {
    private Trial() {}

    /** Makes this copy of the runtime read the system properties. */
    public static boolean start() {
        return Platform.vectorized();
    }

    public static boolean awaitWarm() {
        return Tilewright.awaitWarm(Duration.ofMinutes(1));
    }

    /**
     * The elements of each memory and of the result, as the bits of doubles or as longs.
     *
     * @throws InvocationTargetException with what the kernel threw
     */
    public static Map<String, long[]> run(Class<?> kernels, long seed, int trial, boolean trouble)
            throws ReflectiveOperationException {
        Signature signature = Signature.of(seed);
        Arguments arguments = new Arguments(signature, seed * 31 + trial, trouble);
        Method entry = Arrays.stream(kernels.getDeclaredMethods())
                .filter(method -> method.getName().equals("run"))
                .findFirst()
                .orElseThrow();
        Constructor<?> record = entry.getParameterTypes()[0].getDeclaredConstructors()[0];
        entry.setAccessible(true);
        record.setAccessible(true);
        List<Object> values = new ArrayList<>();
        values.add(record.newInstance(
                signature.inRecord().stream().map(arguments::make).toArray()));
        signature.direct().forEach(parameter -> values.add(arguments.make(parameter)));

        Object result = entry.invoke(null, values.toArray());

        Map<String, Tensor> tensors = new LinkedHashMap<>(arguments.memories);
        if (result instanceof Number number) {
            tensors.put("the result", Tensor.wrap(new double[] {number.doubleValue()}));
        } else if (result instanceof Tensor tensor) {
            tensors.put("the result's shape", Tensor.wrap(tensor.shape()));
            tensors.put("the result", Tensor.wrap(tensor.toArray()));
        }
        Map<String, long[]> outcome = new LinkedHashMap<>();
        tensors.forEach((name, vector) -> outcome.put(name, bits(vector, !signature.sums())));
        return outcome;
    }

    private static long[] bits(Tensor vector, boolean signedZeros) {
        long[] bits = new long[vector.size(0)];
        if (vector.dtype() == DType.I64) {
            Tensor.wrap(bits).copyFrom(vector);
            return bits;
        }
        double[] values = new double[bits.length];
        Tensor.wrap(values).copyFrom(vector);
        Arrays.setAll(bits, i -> Double.doubleToLongBits(signedZeros ? values[i] : values[i] + 0));
        return bits;
    }
}
