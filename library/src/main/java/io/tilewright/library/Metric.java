package io.tilewright.library;

/** How {@link Functional#nearest} scores a point against a query. */
public enum Metric {
    /** The dot product. The highest is the nearest. */
    DOT,
    /** The dot product over both lengths, each taken as at least 1e-8. The highest is the nearest. */
    COSINE,
    /** The Euclidean distance. The lowest is the nearest. */
    EUCLIDEAN
}
