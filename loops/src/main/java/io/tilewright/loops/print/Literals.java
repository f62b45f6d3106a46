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
            case Float number -> real(number, "Float", Float.toHexString(number), number.toString(), "f", imports);
            case Double number -> real(number, "Double", Double.toHexString(number), number.toString(), "", imports);
            case Long number -> (isSmall(number) ? number.toString() : "0x" + Long.toHexString(number)) + "L";
            case Number number ->
                isSmall(number.intValue()) ? number.toString() : "0x" + Integer.toHexString(number.intValue());
        };
    }

    private static boolean isSmall(long number) {
        return number >= -LARGEST_DECIMAL && number <= LARGEST_DECIMAL;
    }

    private static String real(double number, String box, String hex, String decimal, String suffix, Imports imports) {
        if (!Double.isFinite(number)) {
            return imports.lang(box)
                    + (Double.isNaN(number) ? ".NaN" : number > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
        }
        int exponent = Math.getExponent(number);
        boolean round = exponent >= Float.PRECISION - 1 ? hex.length() <= SHORT_HEX : hex.contains("1.0p");
        boolean inHex = number != 0 && Math.abs(exponent) > LARGEST_DECIMAL_EXPONENT && round;
        return (inHex ? hex.replace(".0p", "p") : decimal) + suffix;
    }
}
