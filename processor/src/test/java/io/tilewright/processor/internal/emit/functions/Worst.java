package io.tilewright.processor.internal.emit.functions;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;

/** The largest error so far, and where it was. */
final class Worst {
    private final String what;
    private double ulps;
    private double[] inputs = {};

    Worst(String what) {
        this.what = what;
    }

    void note(double error, double... at) {
        if (!(error <= ulps) && !Double.isNaN(ulps)) {
            ulps = error;
            inputs = at;
        }
    }

    /** Prints the error too, for the table in the docs. */
    void assertWithin(double allowedUlps) {
        String report = "%-16s %.3f ulp at %s".formatted(what, ulps, Arrays.toString(inputs));
        System.out.println(report);
        assertTrue(ulps <= allowedUlps, report);
    }
}
