package example.layers.hidden;

import io.tilewright.Tile;
import io.tilewright.annotations.KernelLibrary;

/** Its package is not exported, so a user's generated class may name nothing of it. */
@KernelLibrary
public final class Totals {
    public enum Fold {
        SUM,
        MAX
    }

    public static Tile of(Tile t, Fold fold) {
        return switch (fold) {
            case SUM -> t.rowSum();
            case MAX -> t.rowMax();
        };
    }
}
