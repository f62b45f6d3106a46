package io.tilewright.processor.internal.front.translate;

/** Ends the translation of a kernel whose error is already reported. */
final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    Abandoned() {
        super(null, null, false, false);
    }
}
