package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lends the arrays through which a conversion goes that has no fast loop of its own. They fit the first-level cache. */
@SuppressWarnings("EnumOrdinal") // The slot of each type.
final class Detours {
    static final int LENGTH = 2048;

    private static final List<Spares<Storage>> SPARES = new ArrayList<>();

    static {
        for (int i = 0; i < DType.values().length; i++) {
            SPARES.add(new Spares<>());
        }
    }

    private Detours() {}

    /** A third type by way of which an element comes out as if it had been converted at once, or null if there is none. */
    static @Nullable DType between(DType from, DType to) {
        if (DTypes.fitsFloat(from) && to != DType.I64) {
            return DType.F32;
        }
        if (to == DType.I8 || to == DType.U8 || from == DType.I8 || from == DType.U8) {
            return DType.I32;
        }
        return from == DType.I64 && to == DType.BF16 ? null : DType.F64;
    }

    static Storage take(DType type) {
        Storage spare = SPARES.get(type.ordinal()).take();
        return spare == null ? Storage.allocate(type, LENGTH, null) : spare;
    }

    static float[] floats(Storage detour) {
        return Objects.requireNonNull(detour.floats());
    }

    static void giveBack(Storage detour) {
        SPARES.get(detour.type().ordinal()).giveBack(detour);
    }
}
