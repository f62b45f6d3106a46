package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Variable.Elements;

/** The two types of tile that hold fractions, and how the API names what differs between them. */
enum Real {
    FLOAT("Tile", "", "toFloat()", Elements.FLOATS),
    DOUBLE("DoubleTile", "Doubles", "toDouble()", Elements.DOUBLES);

    final String type;

    /** What follows "load", "gather" or "pop". */
    final String suffix;

    /** The call that converts another type of tile to this one. */
    final String conversion;

    /** What a tensor holds that takes its stores. */
    final Elements elements;

    Real(String type, String suffix, String conversion, Elements elements) {
        this.type = type;
        this.suffix = suffix;
        this.conversion = conversion;
        this.elements = elements;
    }

    static Real any(Dice dice) {
        return dice.percent(70) ? FLOAT : DOUBLE;
    }

    /** Null for an IntTile or a Mask. */
    static Real of(String type) {
        return type.equals(FLOAT.type) ? FLOAT : type.equals(DOUBLE.type) ? DOUBLE : null;
    }

    Real other() {
        return this == FLOAT ? DOUBLE : FLOAT;
    }
}
