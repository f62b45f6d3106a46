package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Locale;
import java.util.Set;

/** Folds a float tile. Shape inference appends that tile's row and column counts. */
public record Reduction(Fold fold, Over over) implements Operation {
    public enum Fold {
        SUM(0),
        PROD(1),
        MAX(Float.NEGATIVE_INFINITY),
        MIN(Float.POSITIVE_INFINITY);

        private final float identity;

        Fold(float identity) {
            this.identity = identity;
        }

        public float identity() {
            return identity;
        }
    }

    public enum Over {
        /** One value for each row: a column. */
        ROW,
        /** One value for each column: a row. */
        COL,
        /** One float. */
        ALL
    }

    @Override
    public Set<Effect> effects() {
        return Set.of();
    }

    @Override
    public String mnemonic() {
        return ("tile." + over + "_" + fold).toLowerCase(Locale.ROOT);
    }
}
