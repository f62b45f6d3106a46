package example;

import example.layers.Layers;
import io.tilewright.Tile;
import io.tilewright.annotations.KernelLibrary;

/** A library only for this project's tests, and itself the user of a jar on the class path. */
@KernelLibrary
final class Shares {
    static Tile percent(Tile t) {
        return Layers.normalized(t, Layers.Divisor.SUM).mul(100);
    }
}
