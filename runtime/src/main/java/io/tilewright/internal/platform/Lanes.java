package io.tilewright.internal.platform;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Makes the constants of generated vector code. Touch this class only on the vector path. */
public final class Lanes {
    /**
     * The class of native segments. All vector code in a JVM shares one type profile of segments, which a single heap
     * segment spoils; a cast to this constant lets C2 do without it.
     */
    public static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

    private static final int NARROWEST_BITS = 64;

    private Lanes() {}

    /** The species of so many lanes, or the narrowest one if it has more: a loop that needs fewer is never run. */
    public static <E> VectorSpecies<E> of(Class<E> element, int lanes) {
        int bits = Math.max(lanes * VectorSpecies.elementSize(element), NARROWEST_BITS);
        return VectorSpecies.of(element, VectorShape.forBitSize(bits));
    }

    /**
     * The class of the species' vectors. The Vector API declares a load, a broadcast or a conversion to give any vector,
     * and C2 then guesses the class from a profile that all code in the JVM shares. With several species in that profile
     * it may box for good, unless the result is cast to this constant.
     */
    public static <V> Class<? extends V> classOf(VectorSpecies<?> species, Class<V> family) {
        return species.vectorType().asSubclass(family);
    }

    /** 0, 1, 2 and so on. */
    public static <E> Vector<E> indices(VectorSpecies<E> species) {
        return species.zero().addIndex(1);
    }

    /** Trades the lanes whose numbers differ in the bit {@code distance}. */
    public static <E> VectorShuffle<E> swap(VectorSpecies<E> species, int distance) {
        int[] sources = new int[species.length()];
        for (int lane = 0; lane < sources.length; lane++) {
            sources[lane] = (lane ^ distance) % sources.length;
        }
        return VectorShuffle.fromArray(species, sources, 0);
    }

    /** Gives each lane the one with the number {@code (lane & mask) + offset}. */
    public static <E> VectorShuffle<E> pick(VectorSpecies<E> species, int mask, int offset) {
        int[] sources = new int[species.length()];
        for (int lane = 0; lane < sources.length; lane++) {
            sources[lane] = ((lane & mask) + offset) % sources.length;
        }
        return VectorShuffle.fromArray(species, sources, 0);
    }

    /** The lanes whose number has the bit {@code distance} set. */
    public static <E> VectorMask<E> upperLanes(VectorSpecies<E> species, int distance) {
        boolean[] upper = new boolean[species.length()];
        for (int lane = 0; lane < upper.length; lane++) {
            upper[lane] = (lane & distance) != 0;
        }
        return VectorMask.fromArray(species, upper, 0);
    }

    /** The indices with which {@code selectFrom} interleaves the lower halves of two vectors, or their upper ones. */
    public static <E> Vector<E> zip(VectorSpecies<E> species, boolean upper) {
        int lanes = species.length();
        Vector<E> indices = species.zero();
        for (int lane = 0; lane < lanes; lane++) {
            int source = (upper ? lanes / 2 : 0) + lane / 2 + lane % 2 * lanes;
            indices = indices.blend(source, VectorMask.fromLong(species, 1L << lane));
        }
        return indices;
    }
}
