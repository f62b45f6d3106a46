package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.util.Objects;

/** Lends the floats through which a conversion goes that has no loop of its own. They fit the first-level cache. */
final class Detours {
    static final int LENGTH = 2048;

    private static final Spares<Storage> SPARES = new Spares<>();

    private Detours() {}

    static Storage take() {
        Storage spare = SPARES.take();
        return spare == null ? Storage.allocate(DType.F32, LENGTH, null) : spare;
    }

    static float[] floats(Storage detour) {
        return Objects.requireNonNull(detour.floats());
    }

    static void giveBack(Storage detour) {
        SPARES.giveBack(detour);
    }
}
