/** The annotations that mark a method as a kernel, and a class as a library of them. */
module io.tilewright.annotations {
    requires static org.jspecify;

    exports io.tilewright.annotations;
}
