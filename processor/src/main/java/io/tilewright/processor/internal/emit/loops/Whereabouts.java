package io.tilewright.processor.internal.emit.loops;

import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Set;

/**
 * What the compiler knows of where a fused loop's operands lie. They are numbered with the inputs first.
 *
 * @param firstAlike for each one, the number of the first that is the same scratch, or -1 if it may lie in a tensor
 */
public record Whereabouts(List<Integer> firstAlike) {
    private static final int IN_A_TENSOR = -1;

    public static Whereabouts of(List<Value> operands, Set<Value> scratch) {
        return new Whereabouts(operands.stream()
                .map(operand ->
                        operand.isBuffer() && !scratch.contains(operand) ? IN_A_TENSOR : operands.indexOf(operand))
                .toList());
    }

    boolean meetsTensors() {
        return firstAlike.contains(IN_A_TENSOR);
    }

    boolean mayLieInATensor(int operand) {
        return firstAlike.get(operand) == IN_A_TENSOR;
    }
}
