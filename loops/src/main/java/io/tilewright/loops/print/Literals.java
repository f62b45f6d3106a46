package io.tilewright.loops.print;

import io.tilewright.loops.ir.Expr;

/** Spells constants. Masks, large powers of two and their like are in hexadecimal. */
final class Literals {
    private static final int LARGEST_DECIMAL = 0x7ffe;
    private static final int LARGEST_DECIMAL_EXPONENT = 12;
    private static final int SHORT_HEX = "-0x1.8000fep23".length();

    private Literals() {}

    static String of(Expr.Constant constant, Imports imports) {
        return switch (constant.value()) {
            case Float number -> real(number, "Float", "f", imports);
            case Double number -> real(number, "Double", "", imports);
            case Long number -> (isSmall(number) ? number.toString() : "0x" + Long.toHexString(number)) + "L";
            case Number number ->
                isSmall(number.intValue()) ? number.toString() : "0x" + Integer.toHexString(number.intValue());
        };
    }

    private static boolean isSmall(long number) {
        return number >= -LARGEST_DECIMAL && number <= LARGEST_DECIMAL;
    }

    private static String real(Number value, String box, String suffix, Imports imports) {
        double number = value.doubleValue();
        if (!Double.isFinite(number)) {
            return imports.lang(box)
                    + (Double.isNaN(number) ? ".NaN" : number > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
        }
        int exponent = Math.getExponent(number);
        if (number == 0 || Math.abs(exponent) <= LARGEST_DECIMAL_EXPONENT) {
            return value + suffix;
        }
        String hex = value instanceof Float single ? Float.toHexString(single) : Double.toHexString(number);
        boolean round = exponent >= Float.PRECISION - 1 ? hex.length() <= SHORT_HEX : hex.contains("1.0p");
        return (round ? hex.replace(".0p", "p") : value.toString()) + suffix;
    }
}
