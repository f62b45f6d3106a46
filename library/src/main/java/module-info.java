/** Ready-made kernels, and functions of tiles for kernels of your own. */
module io.tilewright.library {
    requires transitive io.tilewright;
    requires static java.compiler;
    requires static org.jspecify;

    exports io.tilewright.library;
}
