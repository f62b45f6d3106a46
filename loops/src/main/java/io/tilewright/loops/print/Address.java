package io.tilewright.loops.print;

import io.tilewright.loops.ir.Memory;
import java.util.List;
import java.util.function.BinaryOperator;

/** A place as Java text: an array and an index, a segment and an offset, or whichever of the two a tile has. */
record Address(Memory.Kind kind, String array, String index, String segment, String offset) {
    /** The two functions write the access, given the memory and the position in it. */
    String load(BinaryOperator<String> ofArray, BinaryOperator<String> ofSegment) {
        return switch (kind) {
            case ARRAY, TILE, PARTIALS -> ofArray.apply(array, index);
            case SEGMENT -> ofSegment.apply(segment, offset);
            case ANY_TILE ->
                array + " != null ? " + ofArray.apply(array, index) + " : " + ofSegment.apply(segment, offset);
        };
    }

    /** Whether a load is a conditional expression. */
    boolean isChoice() {
        return kind == Memory.Kind.ANY_TILE;
    }

    List<String> store(BinaryOperator<String> toArray, BinaryOperator<String> toSegment) {
        return isChoice()
                ? List.of(
                        "if (" + array + " != null) " + toArray.apply(array, index),
                        "else " + toSegment.apply(segment, offset))
                : List.of(load(toArray, toSegment));
    }
}
