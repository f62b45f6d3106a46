package io.tilewright;

import io.tilewright.internal.fault.Fault;

/** Makes the exceptions of the plain Java run, each naming the place in the user's code. */
final class Errors {
    private Errors() {}

    static KernelException of(String problem) {
        return Fault.at(null, problem);
    }

    static KernelException at(String place, String problem) {
        return Fault.at(place, problem);
    }

    /** {@code what} is like "the column counts of add". */
    static void requireSame(int a, int b, String what) {
        if (a != b) {
            throw of(what + " differ: " + a + " and " + b);
        }
    }
}
