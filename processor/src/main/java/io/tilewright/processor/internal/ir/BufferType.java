package io.tilewright.processor.internal.ir;

import io.tilewright.processor.internal.ir.TileType.Element;
import java.util.Locale;

/** Mutable memory for one tile; made by lowering. It has no axis kinds, since tiles of any shape take turns in it. */
public record BufferType(Element element) implements Type {
    public static final BufferType FLOATS = new BufferType(Element.FLOAT);
    public static final BufferType INTS = new BufferType(Element.INT);

    /** The type of a buffer that can take the place of this tile or buffer. */
    public static BufferType holding(Value tile) {
        return new BufferType(tile.element());
    }

    @Override
    public String toString() {
        return "buffer<" + element.name().toLowerCase(Locale.ROOT) + ">";
    }
}
