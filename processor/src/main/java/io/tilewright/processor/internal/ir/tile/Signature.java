package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The element types that one form of an elementwise operation takes and gives. */
public record Signature(List<Element> takes, Element gives) {
    /** For each of these elements: one of it to one of it. */
    static List<Signature> unary(Element... elements) {
        return each(elements, element -> new Signature(List.of(element), element));
    }

    static List<Signature> binary(Element... elements) {
        return each(elements, element -> new Signature(List.of(element, element), element));
    }

    static List<Signature> comparison(Element... elements) {
        return each(elements, element -> new Signature(List.of(element, element), Element.MASK));
    }

    static List<Signature> choice(Element... elements) {
        return each(elements, element -> new Signature(List.of(Element.MASK, element, element), element));
    }

    static List<Signature> conversionTo(Element target, Element... sources) {
        return each(sources, source -> new Signature(List.of(source), target));
    }

    static List<Signature> draw(Element element) {
        return List.of(new Signature(Collections.nCopies(4, Element.INT), element));
    }

    private static List<Signature> each(Element[] elements, Function<Element, Signature> form) {
        return Stream.of(elements).map(form).toList();
    }

    /** Whether each argument is a tile, buffer or scalar of the element type that is taken there. */
    boolean accepts(List<Value> arguments) {
        for (int i = 0; i < takes.size(); i++) {
            Value argument = arguments.get(i);
            if (!argument.holds(takes.get(i)) && argument.type() != takes.get(i).scalar()) {
                return false;
            }
        }
        return true;
    }
}
