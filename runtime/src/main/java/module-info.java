/** The kernel language, and the runtime that compiled kernels call. */
module io.tilewright {
    requires transitive io.tilewright.annotations;
    // Transitive, because the vector code that is generated in a user's module must read it too.
    requires static transitive jdk.incubator.vector;
    requires static jdk.jfr;
    requires static jdk.management;
    requires static org.jspecify;

    exports io.tilewright;
    exports io.tilewright.collective;

    // Only for generated code, which may be in any module. These packages change without notice.
    exports io.tilewright.internal.bridge;
    exports io.tilewright.internal.fault;
    exports io.tilewright.internal.fifo;
    exports io.tilewright.internal.launch;
    exports io.tilewright.internal.math;
    exports io.tilewright.internal.matmul;
    exports io.tilewright.internal.memory;
    exports io.tilewright.internal.platform;
    exports io.tilewright.internal.ranks.builtins;
    exports io.tilewright.internal.tile;
    exports io.tilewright.internal.warm;
}
