package io.tilewright.processor.internal.ir;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a built-in is called. The arguments are: the frame, if it takes one; the View or buffer for a tensor or tile
 * result; the operands; a shape made of any ints beyond those listed, or that of one more tensor; and the place, if it may fail. Other results
 * are returned.
 *
 * @param owner the class under {@code io.tilewright.internal}, or null for a method of the first argument
 * @param operands their types; a {@link BufferType} stands for a tile of its element too
 */
public record RuntimeCall(
        @Nullable String owner, String method, List<Type> operands, Set<Effect> effects, Set<Extra> extras) {
    public enum Extra {
        FRAME,
        SHAPE
    }

    public static RuntimeCall of(String owner, String method, Type... operands) {
        return new RuntimeCall(owner, method, List.of(operands), Set.of(), Set.of());
    }

    public static RuntimeCall onFirst(String method, Type... operands) {
        return new RuntimeCall(null, method, List.of(operands), Set.of(), Set.of());
    }

    /** With {@link Effect#FAILS} and these effects. */
    public RuntimeCall failing(Effect... more) {
        return new RuntimeCall(owner, method, operands, EnumSet.of(Effect.FAILS, more), extras);
    }

    public RuntimeCall having(Effect first, Effect... more) {
        return new RuntimeCall(owner, method, operands, EnumSet.of(first, more), extras);
    }

    public RuntimeCall taking(Extra first, Extra... more) {
        return new RuntimeCall(owner, method, operands, effects, EnumSet.of(first, more));
    }

    public boolean takesPlace() {
        return effects.contains(Effect.FAILS);
    }
}
