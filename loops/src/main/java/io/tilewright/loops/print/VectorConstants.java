package io.tilewright.loops.print;

import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The species, shuffles and masks of one class of vector forms. C2 uses a vector instruction only on constant ones. */
final class VectorConstants {
    private final Imports imports;
    private final Map<String, String> declarations = new LinkedHashMap<>();

    VectorConstants(Imports imports) {
        this.imports = imports;
    }

    /** Like {@code FloatVector}. */
    String vectorClass(Format format) {
        return imports.vector(word(format) + "Vector");
    }

    /** Like {@code VectorMask<Float>}. */
    String generic(String vectorType, Format format) {
        return imports.vector(vectorType) + "<" + imports.lang(format == Format.I32 ? "Integer" : word(format)) + ">";
    }

    /** Beside 64-bit lanes, a vector of narrower ones is only partly as wide. */
    String species(Format format, boolean wide) {
        String name = (wide && format.bytes() < Long.BYTES ? "FEW_" : "")
                + word(format).toUpperCase(Locale.ROOT) + "S";
        String lanes = wide ? "WIDE_LANES" : "LANES";
        return constant(generic("VectorSpecies", format), name, "of(" + format.keyword() + ".class, " + lanes + ")");
    }

    /** A vector that is known to be of its species' class. */
    String exact(String vector, Format format, boolean wide) {
        String species = species(format, wide);
        String type = vectorClass(format);
        String declared = imports.lang("Class") + "<? extends " + type + ">";
        return constant(declared, "AS_" + species, "classOf(" + species + ", " + type + ".class)") + ".cast(" + vector
                + ")";
    }

    String indices(Lane lane, boolean wide) {
        String species = species(Format.of(lane), wide);
        return vector(lane, "INDICES_OF_" + species, "indices(" + species + ")");
    }

    String swap(Lane lane, boolean wide, int distance) {
        return ofLanes("VectorShuffle", "SWAP_" + distance, "swap", lane, wide, distance);
    }

    String pick(Lane lane, boolean wide, int mask, int offset) {
        String species = species(Format.of(lane), wide);
        String name =
                "PICK_" + (mask < 0 ? "GROUPS_OF_" + -mask : "FIRST_" + (mask + 1)) + "_AT_" + offset + "_" + species;
        return constant(
                generic("VectorShuffle", Format.of(lane)), name, "pick(" + species + ", " + mask + ", " + offset + ")");
    }

    String upperLanes(Lane lane, boolean wide, int distance) {
        return ofLanes("VectorMask", "UPPER_" + distance, "upperLanes", lane, wide, distance);
    }

    String zip(Lane lane, boolean wide, boolean upper) {
        String species = species(Format.of(lane), wide);
        return vector(lane, (upper ? "ZIP_UPPER_" : "ZIP_LOWER_") + species, "zip(" + species + ", " + upper + ")");
    }

    String byteOrder() {
        String type = imports.type("java.nio.ByteOrder");
        declarations.putIfAbsent("ORDER", type + " ORDER = " + type + ".nativeOrder()");
        return "ORDER";
    }

    void writeTo(Lines lines) {
        declarations.values().forEach(declaration -> lines.statement("private static final " + declaration));
    }

    private String ofLanes(String vectorType, String prefix, String method, Lane lane, boolean wide, int distance) {
        String species = species(Format.of(lane), wide);
        String made = method + "(" + species + ", " + distance + ")";
        return constant(generic(vectorType, Format.of(lane)), prefix + "_" + species, made);
    }

    private String vector(Lane lane, String name, String made) {
        String type = vectorClass(Format.of(lane));
        declarations.putIfAbsent(name, type + " " + name + " = (" + type + ") " + owner() + "." + made);
        return name;
    }

    private String constant(String type, String name, String made) {
        declarations.putIfAbsent(name, type + " " + name + " = " + owner() + "." + made);
        return name;
    }

    private String owner() {
        return imports.runtime("platform.Lanes");
    }

    private static String word(Format format) {
        return Character.toUpperCase(format.keyword().charAt(0))
                + format.keyword().substring(1);
    }
}
