package io.tilewright.internal.memory;

import io.tilewright.KernelException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a view before the loop in which it was written. One that cannot be taken is absent, and keeps its failure until the
 * loop reaches its place, which may be never.
 */
public final class EarlyViews {
    private EarlyViews() {}

    public static void select(View target, View source, int axis, int index, @Nullable String at) {
        try {
            if (begin(target, source)) {
                target.select(source, axis, index, at);
            }
        } catch (KernelException failure) {
            refuse(target, failure);
        }
    }

    public static void slice(View target, View source, int axis, int start, int size, @Nullable String at) {
        try {
            if (begin(target, source)) {
                target.slice(source, axis, start, size, at);
            }
        } catch (KernelException failure) {
            refuse(target, failure);
        }
    }

    public static void transpose(View target, View source, @Nullable String at) {
        try {
            if (begin(target, source)) {
                target.transpose(source, at);
            }
        } catch (KernelException failure) {
            refuse(target, failure);
        }
    }

    /** Stands where the view was written. */
    public static void reach(View view, @Nullable String at) {
        if (view.isAbsent() && view.refusal != null) {
            throw view.refusal;
        }
        view.storage(at);
    }

    /** An optional tensor is often null, which should not cost an exception. */
    private static boolean begin(View target, View source) {
        if (source.isAbsent()) {
            target.bind(null, source.name);
        }
        return !source.isAbsent();
    }

    private static void refuse(View target, KernelException failure) {
        target.clear();
        target.refusal = failure;
    }
}
