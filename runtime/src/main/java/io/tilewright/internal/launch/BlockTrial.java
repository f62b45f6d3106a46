package io.tilewright.internal.launch;

import org.jspecify.annotations.Nullable;

/** Lets a benchmark give automatic axes other block sizes than the rule's, so that it can judge the rule on any kernel. */
public final class BlockTrial {
    /** Stands in for the rule, on all threads. */
    @FunctionalInterface
    public interface Sizes {
        /** {@code columns} says that loops or a product's columns run along the axis. */
        int of(boolean columns, int extent, int automatic);
    }

    private static volatile @Nullable Sizes current;

    private BlockTrial() {}

    /** With null, the rule holds again. */
    public static void use(@Nullable Sizes sizes) {
        current = sizes;
    }

    static int size(boolean columns, int extent, int automatic) {
        Sizes sizes = current;
        return sizes == null ? automatic : sizes.of(columns, extent, automatic);
    }
}
