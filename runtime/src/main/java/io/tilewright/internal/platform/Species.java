package io.tilewright.internal.platform;

import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The species of all vector code. Touch this class only where {@link Platform#vectorized()} holds. */
public final class Species {
    /**
     * {@link Platform#lanes()} floats: the preferred species, unless a test asks for another width. Generated classes
     * of every version read this before their version check, so it must never be renamed.
     */
    public static final VectorSpecies<Float> FLOAT =
            VectorSpecies.of(float.class, VectorShape.forBitSize(Platform.lanes() * Float.SIZE));

    private Species() {}
}
