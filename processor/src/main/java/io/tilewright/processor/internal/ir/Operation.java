package io.tilewright.processor.internal.ir;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The kind of an {@link Op}, with its compile-time attributes. Kinds are enums or records, so they compare by value. */
public interface Operation {
    /** Its own effects, without those of its regions. */
    Set<Effect> effects();

    /** Whether it is a few instructions on scalars, or on one element of a tensor. */
    default boolean takesConstantTime() {
        return false;
    }

    /** The operands of {@code op} that must lie on an axis of a tensor, or else it fails. */
    default List<Value> checkedIndices(Op op) {
        return List.of();
    }

    /** How the printer spells it. */
    default String mnemonic() {
        return toString().toLowerCase(Locale.ROOT);
    }
}
