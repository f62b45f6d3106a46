package example;

import io.tilewright.Tile;

final class Helper {
    static Tile grow(Tile x) {
        return x.add(x);
    }
}
