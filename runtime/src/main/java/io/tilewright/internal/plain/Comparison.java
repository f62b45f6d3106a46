package io.tilewright.internal.plain;

import java.util.Locale;

/** The operations that make a mask of two tiles. */
public enum Comparison {
    LT,
    LE,
    GT,
    GE,
    EQ,
    NE;

    private final String method = name().toLowerCase(Locale.ROOT);

    String method() {
        return method;
    }

    boolean holds(double a, double b) {
        return switch (this) {
            case LT -> a < b;
            case LE -> a <= b;
            case GT -> a > b;
            case GE -> a >= b;
            case EQ -> a == b;
            case NE -> a != b;
        };
    }
}
